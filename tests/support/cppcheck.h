/* What the build and GLib define, for cppcheck, which reads neither. */
#pragma once

#define KS_VERSION "0"
#define KS_LANES 4
#define KS_SIMD_SUFFIX portable

#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(type, function)
#define G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(type, function)
#define G_DEFINE_FINAL_TYPE(type, prefix, parent)
#define G_GNUC_PRINTF(format, arguments)
#define G_PASTE(first, second) first##second
#define G_DEFINE_QUARK(name, prefix)
#define g_once_init_leave(location, result) (*(location) = (result))

/* GTK 4.8's file chooser leaks from functions that have no name to suppress. So under
 * LeakSanitizer, what is allocated while one is on screen is passed over. The rest of the program
 * is checked. */
#pragma once

/* Call once GTK is up. */
void ks_test_ignore_chooser_leaks(void);

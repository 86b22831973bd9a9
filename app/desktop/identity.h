/* The name that the desktop knows the program by. */
#pragma once

#define KS_APPLICATION_ID "app.kernelscope.Kernelscope"

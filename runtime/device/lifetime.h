/* When devices may be used. A vendor's library does not survive `fork`, and shuts down in exit
 * handlers of its own; calling it after either would hang or crash. */
#pragma once

#include "device/device.h"

/* Call after a vendor's library may have registered exit handlers: ours must run before them. */
void lifetime_vendor_was_called(void);

/* The calling thread starts and ends a use of a device; `exit` waits for those in progress. */
void lifetime_enter(const Site *site);
void lifetime_leave(void);

/* Stops the program unless the device's module may still be called. */
void lifetime_require_vendor(const Device *device, const Site *site);

bool lifetime_is_forked(void);

/* Whether nothing is worth cleaning up: the process is exiting, or is a forked copy. */
bool lifetime_is_over(void);

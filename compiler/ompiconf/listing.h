/* The forms in which devices are listed, on standard output. */
#pragma once

#include "ompiconf/inventory.h"

void listing_brief(Inventory inventory);
void listing_detailed(Inventory inventory);
void listing_json(Inventory inventory);

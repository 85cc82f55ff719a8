/* What an image has on a device, from its first use there until it is unregistered. */
#pragma once

#include "image/unit.h"

/* Gives the queue's device the globals of every image that is new to it. */
void units_load(Queue *queue);

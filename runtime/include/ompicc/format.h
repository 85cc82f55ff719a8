/* The number that objects, modules, the kernel cache and the runtime must share. A release that
 * changes a header of this folder, the serialised IR or the device library's names raises it. The
 * runtime's soname follows it. */
#pragma once

#define OMPICC_FORMAT 2

// flags: -w -fshort-enums -funsigned-char
#include "parts/layouts.h"

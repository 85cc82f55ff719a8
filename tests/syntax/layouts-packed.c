// flags: -w -fpack-struct=2
#include "parts/layouts.h"

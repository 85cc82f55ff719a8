// flags: -w
#include "parts/layouts.h"

/* A GPU tiles a loop only if it is large. Oclgrind's device has one unit, so a small one will do. */
#ifdef SMALL
enum { ROWS = 131, COLUMNS = 157 };
#else
enum { ROWS = 1511, COLUMNS = 1573 };
#endif

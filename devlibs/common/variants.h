/* The runtime defines the variants that a launch allows; see ompicc/image.h. */
#ifndef OMPICC_DISTINCT
#define OMPICC_DISTINCT 0
#endif
#ifndef OMPICC_NARROW
#define OMPICC_NARROW 0
#endif
#ifndef OMPICC_ALIGNED
#define OMPICC_ALIGNED 0
#endif
#ifndef OMPICC_CONTIGUOUS
#define OMPICC_CONTIGUOUS 0
#endif
#ifndef OMPICC_SOLO
#define OMPICC_SOLO 0
#endif
#ifndef OMPICC_SHUFFLES
#define OMPICC_SHUFFLES 0
#endif
#ifndef OMPICC_WARP_TEAMS
#define OMPICC_WARP_TEAMS 0
#endif
#ifndef OMPICC_FULL_GROUP
#define OMPICC_FULL_GROUP 0
#endif
#ifndef OMPICC_ONE_PASS
#define OMPICC_ONE_PASS 0
#endif
#ifndef OMPICC_THREAD_TEAMS
#define OMPICC_THREAD_TEAMS 0
#endif
#ifndef OMPICC_TILED
#define OMPICC_TILED 0
#endif

#if OMPICC_NARROW
typedef int ompicc_counter;
#else
typedef long ompicc_counter;
#endif

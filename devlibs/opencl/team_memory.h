/* How an entry passes the address of a team variable. PoCL 3.1 crashes if the optimiser has made
 * that a constant in another function, so it is moved by a zero that the optimiser cannot know. */
#if OMPICC_NVIDIA || OMPICC_LANES
#define ompicc_team_address(address) (address)
#else
#define ompicc_team_address(address) ((address) + ompicc_unknown_zero())
#endif

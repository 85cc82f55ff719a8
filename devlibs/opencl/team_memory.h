/* How an entry passes the address of a team variable. PoCL 3.1 crashes if the optimiser has made
 * that a constant in another function, so it is moved by a zero that the optimiser cannot know. */
#if OMPICC_NVIDIA
#define ompicc_team_address(address) (address)
#else
#define ompicc_team_address(address) ((address) + get_work_dim() / 4)
#endif

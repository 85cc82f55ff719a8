/* How the threads of a team, and the teams of a grid, wait for each other. */

unsigned ompicc_team_thread(void);
unsigned ompicc_team_count(void);
void ompicc_team_barrier(void);
void ompicc_fence(void);
void ompicc_pause(void);
unsigned ompicc_atomic_load32(unsigned *cell);
void ompicc_atomic_store32(unsigned *cell, unsigned value);
unsigned ompicc_atomic_add32(unsigned *cell, unsigned value);
unsigned ompicc_atomic_or32(unsigned *cell, unsigned value);

extern _Thread_local unsigned long ompicc_scratch;

/* Whether `vote` is set in any thread. `tally` is in team memory. */
int ompicc_team_any(int vote, int *tally)
{
    if (ompicc_team_thread() == 0)
        *tally = 0;
    ompicc_team_barrier();
    if (vote)
        ompicc_atomic_or32((unsigned *)tally, 1);
    ompicc_team_barrier();
    vote = *tally;
    ompicc_team_barrier();
    return vote;
}

/* True in the last team to come here, which then sees what each team's thread 0 has written.
 * `answer` is in team memory. */
int ompicc_team_finishes_last(int *answer)
{
    if (ompicc_team_thread() == 0) {
        unsigned *finished = (unsigned *)ompicc_scratch;
        ompicc_fence();
        int is_last = ompicc_atomic_add32(finished, 1) == ompicc_team_count() - 1;
        if (is_last) {
            ompicc_fence();
            ompicc_atomic_store32(finished, 0);
        }
        *answer = is_last;
    }
    ompicc_team_barrier();
    return *answer;
}

/* Threads that meet in a function of another file, on the cpu module. Only those of the parallel
 * region come, so the team's own barrier will not do. */
struct ompicc_meeting {
    unsigned arrived, round;
    void *shown;
};

_Thread_local unsigned long ompicc_meeting_address;

void ompicc_threads_prepare(unsigned long *meeting)
{
    ompicc_meeting_address = (unsigned long)meeting;
    if (ompicc_team_thread() == 0)
        meeting[0] = 0;
    ompicc_team_barrier();
}

void ompicc_threads_meet(unsigned count)
{
    if (count == 1)
        return;
    struct ompicc_meeting *meeting = (struct ompicc_meeting *)ompicc_meeting_address;
    unsigned round = ompicc_atomic_load32(&meeting->round);
    ompicc_fence();
    if (ompicc_atomic_add32(&meeting->arrived, 1) == count - 1) {
        ompicc_atomic_store32(&meeting->arrived, 0);
        ompicc_fence();
        ompicc_atomic_store32(&meeting->round, round + 1);
    }
    while (ompicc_atomic_load32(&meeting->round) == round)
        ompicc_pause();
    ompicc_fence();
}

/* Returns thread 0's `mine`. The threads must meet again before the next call. */
void *ompicc_threads_share(void *mine, unsigned thread, unsigned count)
{
    if (count == 1)
        return mine;
    struct ompicc_meeting *meeting = (struct ompicc_meeting *)ompicc_meeting_address;
    if (thread == 0)
        meeting->shown = mine;
    ompicc_threads_meet(count);
    return meeting->shown;
}

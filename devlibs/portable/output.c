/* The device's side of the buffer in runtime/launch/output.h: room for printed records, and the
 * ways in which a thread stops the program. It is also the reader of the rest of struct
 * ompicc_state. */

struct ompicc_state {
    int device_number, device_count;
    unsigned long output, output_size;
    unsigned long heap, heap_size;
    unsigned long indirect, indirect_count;
    int most_teams, teams_thread_limit;
    unsigned long malloc_may_fail;
};

enum { RUNNING, EXIT, ABORT, ASSERTION, STACK_EXHAUSTED, HEAP_EXHAUSTED, ERROR };
enum { TEXT_SIZE = 496 };

typedef struct {
    unsigned used, has_dropped, dropped_words, stop, has_refused, unused;
    long value, line;
    char file[TEXT_SIZE], text[TEXT_SIZE];
    unsigned long records[];
} Output;

_Thread_local unsigned long ompicc_state_address;

unsigned ompicc_atomic_load32(unsigned *word);
void ompicc_atomic_store32(unsigned *word, unsigned value);
unsigned ompicc_atomic_add32(unsigned *word, unsigned amount);
unsigned ompicc_atomic_compare_swap32(unsigned *word, unsigned expected, unsigned desired);
void *ompicc_global_pointer(unsigned long address);
void ompicc_stop(void);

static const struct ompicc_state *state(void)
{
    return ompicc_global_pointer(ompicc_state_address);
}

/* The back end tells from a use of this function that a kernel may print or stop. */
Output *ompicc_output_buffer(void)
{
    return ompicc_global_pointer(state()->output);
}

void *ompicc_heap(void)
{
    return ompicc_global_pointer(state()->heap);
}

unsigned long ompicc_heap_size(void)
{
    return state()->heap_size;
}

/* The device's value for a function whose host address is `value`, or else `value`. */
unsigned long ompicc_device_function(unsigned long value)
{
    const unsigned long *pairs = ompicc_global_pointer(state()->indirect);
    for (unsigned long i = 0; i < state()->indirect_count; i++)
        if (pairs[2 * i] == value)
            return pairs[2 * i + 1];
    return value;
}

/* Returns room for a record of that many words, or null. The first record that does not fit leaves
 * a zero word, which tells the host where the others end. */
unsigned long *ompicc_output_reserve(unsigned long words)
{
    Output *output = ompicc_output_buffer();
    unsigned long room = (state()->output_size - sizeof(Output)) / 8;
    unsigned long start = room;
    if (words <= room && ompicc_atomic_load32(&output->used) / 8 < room)
        start = ompicc_atomic_add32(&output->used, (unsigned)words * 8) / 8;
    if (start + words <= room)
        return &output->records[start];
    if (start < room)
        output->records[start] = 0;
    ompicc_atomic_store32(&output->has_dropped, 1);
    ompicc_atomic_add32(&output->dropped_words, (unsigned)words);
    return 0;
}

static void copy_text(char *to, const char *from)
{
    int length = 0;
    for (; length < TEXT_SIZE - 1 && from[length] != 0; length++)
        to[length] = from[length];
    to[length] = 0;
}

/* Returns the buffer if this thread is the first to stop, and may describe why. */
static Output *claim_stop(unsigned kind, long value)
{
    Output *output = ompicc_output_buffer();
    if (ompicc_atomic_compare_swap32(&output->stop, RUNNING, kind) != RUNNING)
        return 0;
    output->value = value;
    output->line = 0;
    output->file[0] = 0;
    output->text[0] = 0;
    return output;
}

static Output *claim_stop_at(unsigned kind, long value, const char *file, long line)
{
    Output *output = claim_stop(kind, value);
    if (output) {
        copy_text(output->file, file);
        output->line = line;
    }
    return output;
}

/* For a thread that waits: the one that it waits for may have stopped. */
void ompicc_follow_stop(void)
{
    if (ompicc_atomic_load32(&ompicc_output_buffer()->stop) != RUNNING)
        ompicc_stop();
}

void ompicc_exit(int status, const char *file, int line)
{
    claim_stop_at(EXIT, status, file, line);
    ompicc_stop();
}

void ompicc_abort(const char *file, int line)
{
    claim_stop_at(ABORT, 0, file, line);
    ompicc_stop();
}

void ompicc_assertion_failed(const char *condition, const char *file, unsigned line)
{
    Output *output = claim_stop_at(ASSERTION, 0, file, line);
    if (output)
        copy_text(output->text, condition);
    ompicc_stop();
}

void ompicc_stack_exhausted(unsigned long size)
{
    claim_stop(STACK_EXHAUSTED, (long)size);
    ompicc_stop();
}

/* Returns only if `malloc` is to give null. */
void ompicc_heap_exhausted(unsigned long size)
{
    if (state()->malloc_may_fail) {
        ompicc_atomic_store32(&ompicc_output_buffer()->has_refused, 1);
        return;
    }
    claim_stop(HEAP_EXHAUSTED, (long)size);
    ompicc_stop();
}

void ompicc_fail(const char *message)
{
    Output *output = claim_stop(ERROR, 0);
    if (output)
        copy_text(output->text, message);
    ompicc_stop();
}

void ompicc_bad_call(void)
{
    ompicc_fail("a call through a pointer that is not the device's address of a function of that "
                "type; take the address on the device, or use 'declare target indirect'. If it is "
                "a virtual "
                "call, put the class under 'declare target'");
}

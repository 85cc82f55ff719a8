/* A device's side of reverse offload. ompicc/reverse.h has the rules, and callers hold a lock. */

enum { RING_WORDS = 2048, RING_BATCH = 1024, ITEM = 1, RUN };

typedef struct {
    unsigned long to_host[RING_WORDS], to_device[RING_WORDS];
    unsigned sent, received;
} Channel;

/* As in ompicc/device_state.h. */
struct ompicc_state {
    int device_number, device_count;
    unsigned long output, output_size, heap, heap_size, indirect, indirect_count;
    int most_teams, teams_thread_limit;
    unsigned long malloc_may_fail, channel;
};

/* The counts are kept at hand, as each look at the channel crosses the bus. */
typedef struct {
    unsigned sent, received;
} Counts;

extern _Thread_local unsigned long ompicc_state_address;
void ompicc_pause(void);

static volatile Channel *channel(void)
{
    return (volatile Channel *)((const struct ompicc_state *)ompicc_state_address)->channel;
}

static Counts resume(void)
{
    return (Counts){channel()->sent, channel()->received};
}

static void suspend(Counts counts)
{
    channel()->sent = counts.sent;
    channel()->received = counts.received;
}

static void put(Counts *counts, unsigned value)
{
    unsigned number = ++counts->sent;
    channel()->to_host[number % RING_WORDS] = (unsigned long)number << 32 | value;
}

static void put_long(Counts *counts, unsigned long value)
{
    put(counts, (unsigned)value);
    put(counts, (unsigned)(value >> 32));
}

static unsigned get(Counts *counts)
{
    unsigned number = ++counts->received;
    unsigned long word = channel()->to_device[number % RING_WORDS];
    while (word >> 32 != number) {
        ompicc_pause();
        word = channel()->to_device[number % RING_WORDS];
    }
    return (unsigned)word;
}

void ompicc_reverse_send(const unsigned char *base, long offset, unsigned long size, unsigned flags)
{
    Counts counts = resume();
    put(&counts, ITEM);
    put(&counts, flags);
    put_long(&counts, (unsigned long)base);
    put_long(&counts, (unsigned long)offset);
    put_long(&counts, size);
    unsigned long wanted = get(&counts) ? size : 0;
    for (unsigned long done = 0; done < wanted; done += 4) {
        unsigned value = 0;
        for (unsigned i = 0; i < 4 && done + i < wanted; i++)
            value |= (unsigned)base[offset + (long)(done + i)] << 8 * i;
        put(&counts, value);
        if ((done / 4 + 1) % RING_BATCH == 0)
            get(&counts);
    }
    suspend(counts);
}

void ompicc_reverse_run(unsigned long key)
{
    Counts counts = resume();
    put(&counts, RUN);
    put_long(&counts, key);
    get(&counts);
    suspend(counts);
}

void ompicc_reverse_receive(unsigned char *base, long offset, unsigned long size)
{
    Counts counts = resume();
    unsigned long given = get(&counts) ? size : 0;
    for (unsigned long done = 0; done < given; done += 4) {
        unsigned value = get(&counts);
        for (unsigned i = 0; i < 4 && done + i < given; i++)
            base[offset + (long)(done + i)] = (unsigned char)(value >> 8 * i);
        if ((done / 4 + 1) % RING_BATCH == 0)
            put(&counts, 0);
    }
    put(&counts, 0);
    suspend(counts);
}

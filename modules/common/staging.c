/* A GPU's copy engines reach only pinned memory. Given ordinary memory, a driver moves it through a
 * pinned buffer on one thread, at a fraction of what the bus can carry. Here several threads do
 * that. Each is a lane with a queue and two pinned pieces: it fills or empties one while the other
 * crosses the bus. */
#include "common/staging.h"

#include "common/failure.h"
#include "common/pool.h"
#include "common/share.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef TUNING
#include TUNING
#else
enum { LANES = 8, LARGEST_PIECE = 1 << 20, SMALLEST_PIECE = 128 << 10, LEAST_STAGED = 1 << 20 };
#define PIECE_ROOM LARGEST_PIECE
#define ALL_LANES LANES
#define COPY(a, b, c) memcpy(a, b, c)
#endif

typedef struct {
    const StagingOperations *operations;
    const LaneSet *set;
    Transfer whole;
    size_t piece_size;
    atomic_size_t next_offset;
    _Atomic OmpiccStatus status;
    char *reason;
} StagedCopy;

/* A part of the copy, as it crosses the bus, and where it lies in the user's memory. */
typedef struct {
    Transfer pinned;
    char *user;
} Piece;

static bool take_piece(StagedCopy *copy, unsigned lane, unsigned turn, Piece *piece)
{
    size_t offset = atomic_fetch_add(&copy->next_offset, copy->piece_size);
    if (offset >= copy->whole.size || copy->status != OMPICC_OK)
        return false;
    size_t left = copy->whole.size - offset;
    piece->user = copy->whole.host + offset;
    piece->pinned = (Transfer){
        .direction = copy->whole.direction,
        .host = copy->set->pinned + (size_t)(2 * lane + turn % 2) * PIECE_ROOM,
        .device = copy->whole.device + offset,
        .size = left < copy->piece_size ? left : copy->piece_size,
    };
    return true;
}

static OmpiccStatus send_pieces(StagedCopy *copy, unsigned lane)
{
    OmpiccModuleQueue *queue = copy->set->queues[lane];
    Piece piece;
    for (unsigned turn = 0; take_piece(copy, lane, turn, &piece); turn++) {
        COPY(piece.pinned.host, piece.user, piece.pinned.size);
        if (turn > 0)
            TRY(copy->operations->wait(queue));
        TRY(copy->operations->start(queue, &piece.pinned));
    }
    return copy->operations->wait(queue);
}

static OmpiccStatus fetch_pieces(StagedCopy *copy, unsigned lane)
{
    OmpiccModuleQueue *queue = copy->set->queues[lane];
    Piece next;
    bool more = take_piece(copy, lane, 0, &next);
    if (more)
        TRY(copy->operations->start(queue, &next.pinned));
    for (unsigned turn = 1; more; turn++) {
        Piece arrived = next;
        TRY(copy->operations->wait(queue));
        more = take_piece(copy, lane, turn, &next);
        if (more)
            TRY(copy->operations->start(queue, &next.pinned));
        COPY(arrived.user, arrived.pinned.host, arrived.pinned.size);
    }
    return OMPICC_OK;
}

static void run_lane(void *context, unsigned lane)
{
    StagedCopy *copy = context;
    OmpiccStatus none = OMPICC_OK;
    OmpiccStatus status =
        copy->whole.direction == TO_DEVICE ? send_pieces(copy, lane) : fetch_pieces(copy, lane);
    if (status != OMPICC_OK && atomic_compare_exchange_strong(&copy->status, &none, status))
        copy->reason = failure_copy();
}

/* Whatever part of a set could be made is kept and used. */
static bool prepare_set(const Staging *staging, LaneSet *set)
{
    const StagingOperations *operations = staging->operations;
    unsigned lanes = share_thread_count() < ALL_LANES ? share_thread_count() : ALL_LANES;
    void *pinned = set->pinned;
    size_t size = (size_t)2 * lanes * PIECE_ROOM;
    if (!pinned && operations->allocate_pinned(staging->device, size, &pinned) != OMPICC_OK)
        return false;
    set->pinned = pinned;
    while (set->lane_count < lanes &&
           operations->create_queue(staging->device, &set->queues[set->lane_count]) == OMPICC_OK)
        set->lane_count++;
    return set->lane_count > 0;
}

static LaneSet *lock_set(Staging *staging)
{
    for (int i = 0; i < STAGING_SETS; i++)
        if (pthread_mutex_trylock(&staging->sets[i].lock) == 0)
            return &staging->sets[i];
    pthread_mutex_lock(&staging->sets[0].lock);
    return &staging->sets[0];
}

/* Smaller copies take smaller pieces, so that every lane still gets two to overlap. */
static size_t piece_size_for(size_t size, unsigned lanes)
{
    size_t piece = LARGEST_PIECE;
    while (piece > SMALLEST_PIECE && piece * 2 * lanes > size)
        piece /= 2;
    return piece;
}

static OmpiccStatus copy_through(const Staging *staging, LaneSet *set, const Transfer *transfer)
{
    if (!prepare_set(staging, set))
        return OMPICC_UNSUPPORTED;
    unsigned lanes = set->lane_count < LANES ? set->lane_count : LANES; /*TUNE*/
    StagedCopy copy = {
        .operations = staging->operations,
        .set = set,
        .whole = *transfer,
        .piece_size = piece_size_for(transfer->size, lanes),
    };
    pool_offer(lanes, run_lane, &copy);
    if (copy.status != OMPICC_OK)
        failure_repeat(copy.status, copy.reason);
    free(copy.reason);
    return copy.status;
}

void staging_initialise(Staging *staging, const StagingOperations *operations,
                        OmpiccModuleDevice *device)
{
    *staging = (Staging){.operations = operations, .device = device};
    for (int i = 0; i < STAGING_SETS; i++)
        pthread_mutex_init(&staging->sets[i].lock, NULL);
}

bool staging_pays(const Transfer *transfer)
{
    return transfer->size >= LEAST_STAGED && share_thread_count() > 1;
}

OmpiccStatus staging_copy(Staging *staging, OmpiccModuleQueue *queue, const Transfer *transfer)
{
    TRY(staging->operations->wait(queue));
    LaneSet *set = lock_set(staging);
    OmpiccStatus status = copy_through(staging, set, transfer);
    pthread_mutex_unlock(&set->lock);
    return status;
}

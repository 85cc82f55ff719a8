/* A GPU's copy engines reach only pinned memory. Given ordinary memory, a driver moves it through a
 * pinned buffer on one thread, at a fraction of what the bus can carry. Here a large copy is cut
 * into pieces that take turns in a few pinned slots, each with a queue of its own. While pieces
 * cross the bus, the pool's threads together fill or empty another slot. */
#include "common/staging.h"

#include "common/failure.h"
#include "common/pool.h"
#include "common/share.h"

enum {
    LEAST_STAGED = 256 << 10,
    SMALLEST_PIECE = 512 << 10, /* each piece costs two calls to the driver */
    LARGEST_PIECE = 8 << 20,    /* enough to fill the bus */
    LEAST_PIECE_COUNT = 8,      /* the first and the last piece overlap with nothing */
};

typedef struct {
    const Pipeline *pipeline;
    Transfer whole;
    size_t piece_size, piece_count;
} StagedCopy;

typedef struct {
    OmpiccModuleQueue *queue;
    Transfer pinned;
    char *user;
} Piece;

static Piece piece_at(const StagedCopy *copy, size_t index)
{
    size_t slot = index % STAGING_DEPTH, offset = index * copy->piece_size;
    size_t left = copy->whole.size - offset;
    Transfer pinned = {
        .direction = copy->whole.direction,
        .host = copy->pipeline->pinned.bytes + slot * copy->piece_size,
        .device = copy->whole.device + offset,
        .size = left < copy->piece_size ? left : copy->piece_size,
    };
    return (Piece){copy->pipeline->queues[slot], pinned, copy->whole.host + offset};
}

static OmpiccStatus send_pieces(const StagedCopy *copy)
{
    for (size_t index = 0; index < copy->piece_count + STAGING_DEPTH; index++) {
        if (index >= STAGING_DEPTH)
            TRY(queue_wait(piece_at(copy, index - STAGING_DEPTH).queue));
        if (index < copy->piece_count) {
            Piece piece = piece_at(copy, index);
            pool_copy(piece.pinned.host, piece.user, piece.pinned.size);
            TRY(pinned_transfer(piece.queue, &piece.pinned));
        }
    }
    return OMPICC_OK;
}

static OmpiccStatus fetch_pieces(const StagedCopy *copy)
{
    for (size_t index = 0; index < copy->piece_count + STAGING_DEPTH; index++) {
        if (index >= STAGING_DEPTH) {
            Piece arrived = piece_at(copy, index - STAGING_DEPTH);
            TRY(queue_wait(arrived.queue));
            pool_copy(arrived.user, arrived.pinned.host, arrived.pinned.size);
        }
        if (index < copy->piece_count) {
            Piece piece = piece_at(copy, index);
            TRY(pinned_transfer(piece.queue, &piece.pinned));
        }
    }
    return OMPICC_OK;
}

/* Pinning takes half a millisecond for each megabyte, so the slots grow only as copies do. */
static OmpiccStatus prepare(OmpiccModuleDevice *device, Pipeline *pipeline, size_t piece_size)
{
    if (pipeline->slot_size < piece_size) {
        Pinned larger;
        TRY(pinned_allocate(device, STAGING_DEPTH * piece_size, &larger));
        if (pipeline->pinned.bytes)
            pinned_release(device, &pipeline->pinned);
        pipeline->pinned = larger;
        pipeline->slot_size = piece_size;
    }
    for (int slot = 0; slot < STAGING_DEPTH; slot++)
        if (!pipeline->queues[slot])
            TRY(queue_create(device, &pipeline->queues[slot]));
    return OMPICC_OK;
}

static OmpiccStatus copy_through(OmpiccModuleDevice *device, Pipeline *pipeline,
                                 const Transfer *transfer, bool *taken)
{
    size_t piece_size = LARGEST_PIECE;
    while (piece_size > SMALLEST_PIECE && piece_size * LEAST_PIECE_COUNT > transfer->size)
        piece_size /= 2;
    *taken = prepare(device, pipeline, piece_size) == OMPICC_OK;
    if (!*taken)
        return OMPICC_OK;
    StagedCopy copy = {pipeline, *transfer, piece_size, (transfer->size - 1) / piece_size + 1};
    OmpiccStatus status =
        transfer->direction == TO_DEVICE ? send_pieces(&copy) : fetch_pieces(&copy);
    /* The next copy must not find pieces of a failed one under way. */
    for (int slot = 0; status != OMPICC_OK && slot < STAGING_DEPTH; slot++)
        queue_wait(pipeline->queues[slot]);
    return status;
}

static Pipeline *lock_pipeline(Staging *staging)
{
    for (int i = 0; i < STAGING_PIPELINES; i++)
        if (pthread_mutex_trylock(&staging->pipelines[i].lock) == 0)
            return &staging->pipelines[i];
    pthread_mutex_lock(&staging->pipelines[0].lock);
    return &staging->pipelines[0];
}

void staging_initialise(Staging *staging, OmpiccModuleDevice *device)
{
    *staging = (Staging){.device = device};
    for (int i = 0; i < STAGING_PIPELINES; i++)
        pthread_mutex_init(&staging->pipelines[i].lock, NULL);
}

OmpiccStatus staging_offer(Staging *staging, OmpiccModuleQueue *queue, const Transfer *transfer,
                           bool *taken)
{
    *taken = false;
    if (transfer->size < LEAST_STAGED || share_thread_count() == 1)
        return OMPICC_OK;
    TRY(queue_wait(queue));
    Pipeline *pipeline = lock_pipeline(staging);
    OmpiccStatus status = copy_through(staging->device, pipeline, transfer, taken);
    pthread_mutex_unlock(&pipeline->lock);
    return status;
}

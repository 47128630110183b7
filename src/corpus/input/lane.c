#include "corpus/input/pool.h"

#include "support/position.h"

size_t lane_held(const struct lane *lane) {
    const struct consumer *consumer = lane->pool->consumer;
    return consumer->held ? consumer->held(lane->tokenizer->state) : 0;
}

static void commit(struct lane *lane) {
    if (is_halted(lane->pool->halt))
        return;
    if (lane->guessing)
        tokenizer_set_first_line(lane->tokenizer, lane->pool->line_at_cut);
    lane->guessing = false;
    if (lane->tokenizer->stretch.is_part)
        joiner_add(&lane->pool->joiner, lane->tokenizer);
    tokenizer_commit(lane->tokenizer, &lane->pool->outcome);
}

void finish_commits(const struct pool *pool) {
    if (pool->consumer->after_commits)
        pool->consumer->after_commits(pool->consumer->context);
}

void hand_over_commits(void *shared) {
    struct pool *pool = shared;
    pthread_mutex_lock(&pool->lock);
    bool has_help = pool->idle_threads > 0 && !pool->has_leftovers;
    pool->has_leftovers |= has_help;
    pthread_mutex_unlock(&pool->lock);
    if (has_help)
        pthread_cond_signal(&pool->work_appeared);
    else
        finish_commits(pool);
}

static bool synchronize(struct sequencer *sequencer, bool must_wait) {
    struct lane *lane = (struct lane *)sequencer;
    size_t held = lane_held(lane);
    if (lane->verdict == UNDECIDED && (must_wait || held >= MOST_HELD)) {
        pthread_mutex_lock(&lane->pool->lock);
        while (lane->verdict == UNDECIDED)
            pthread_cond_wait(&lane->decided, &lane->pool->lock);
        pthread_mutex_unlock(&lane->pool->lock);
    }
    enum verdict verdict = lane->verdict;
    if (verdict == LEADS && (must_wait || held >= lane->pool->worth_committing)) {
        commit(lane);
        finish_commits(lane->pool);
    }
    return verdict != GUESSED_WRONG && !is_halted(lane->pool->halt);
}

static void offer_results(struct sequencer *sequencer) {
    const struct lane *lane = (struct lane *)sequencer;
    const size_t most = lane->pool->consumer->most_offered;
    if (lane->verdict == LEADS || (most > 0 && lane_held(lane) >= most))
        synchronize(sequencer, false);
}

struct sequencer lane_sequencer(struct source *source) {
    return (struct sequencer){synchronize, offer_results, source};
}

/// The line on which a chunk starts. Counting runs in parallel; only the sums are taken in order.
static uint64_t first_line_of(struct lane *lane, uint64_t chunk_number) {
    struct queued_source *queued = (struct queued_source *)lane->sequencer.source;
    const struct chunk *chunk = &lane->chunk;
    size_t count = is_halted(lane->pool->halt) ? 0 : ITEM_COUNT(struct segment, chunk->segments);
    struct segment end =
        count ? ITEMS(struct segment, chunk->segments)[count - 1] : (struct segment){0};
    size_t line_feeds =
        end.last || end.size == 0 ? 0 : count_line_feeds(chunk->bytes.data + end.start, end.size);

    pthread_mutex_lock(&lane->pool->lock);
    while (queued->chunks_counted != chunk_number)
        pthread_cond_wait(&lane->pool->lines_counted, &lane->pool->lock);
    uint64_t line = queued->line_after_counted;
    queued->line_after_counted = (end.first ? 1 : line) + line_feeds;
    queued->chunks_counted++;
    pthread_cond_broadcast(&lane->pool->lines_counted);
    pthread_mutex_unlock(&lane->pool->lock);
    return line;
}

void lane_scan(struct lane *lane, uint64_t chunk_number) {
    struct pool *pool = lane->pool;
    finish_commits(pool);
    chunk_load(&lane->chunk, pool->job, pool->consumer);
    bool counts_lines = pool->consumer->needs_lines && pool->job->threads > 1;
    uint64_t line = counts_lines ? first_line_of(lane, chunk_number) : 0;
    if (!lane->tokenizer)
        lane->tokenizer = tokenizer_new(pool->job, pool->consumer);
    bool can_start =
        !lane->guessing || (lane->chunk.starts_at_cut && lane->verdict != GUESSED_WRONG);
    if (!allocated(pool->halt, lane->tokenizer != NULL))
        return;
    if (can_start && !is_halted(pool->halt))
        tokenizer_scan(lane->tokenizer, &lane->chunk, line, &lane->sequencer);
    if (lane->verdict == LEADS)
        commit(lane);
    if (!lane->guessing) // The chunk will not be scanned again.
        chunk_release_bitcode(&lane->chunk);
}

void lane_try_to_rest(struct lane *lane) {
    if (!is_halted(lane->pool->halt))
        tokenizer_try_to_rest(lane->tokenizer, &lane->chunk);
}

void lane_finish(struct lane *lane) {
    struct pool *pool = lane->pool;
    if (is_halted(pool->halt))
        return;
    if (pool->unfinished) {
        tokenizer_free(lane->tokenizer);
        lane->tokenizer = pool->unfinished;
        pool->unfinished = NULL;
        lane->guessing = false;
        lane->verdict = LEADS;
        tokenizer_scan(lane->tokenizer, &lane->chunk, 0, &lane->sequencer);
        lane_try_to_rest(lane);
    }
    commit(lane);
    pool->line_at_cut = lane->tokenizer->next_line;
    if (lane->tokenizer->in_stretch || lane->tokenizer->failed) {
        pool->unfinished = lane->tokenizer;
        lane->tokenizer = NULL;
    } else {
        joiner_adopt(&pool->joiner, &lane->tokenizer);
    }
}

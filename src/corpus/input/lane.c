#include "corpus/input/pool.h"

#include "support/position.h"

size_t lane_held(const struct lane *lane) {
    const struct consumer *consumer = lane->pool->consumer;
    return consumer->held ? consumer->held(lane->tokenizer->pipeline.state) : 0;
}

void finish_commits(const struct pool *pool) {
    if (pool->consumer->after_commits)
        pool->consumer->after_commits(pool->consumer->context);
}

// Texts that are read in parts.

/// The leader is busy joining, so it leaves what the commit has left over to an idle thread, if
/// there is one that has not been asked already.
static void offer_joined_results(const struct stretch *stretch) {
    const struct tokenizer *first = (const struct tokenizer *)stretch;
    struct pool *pool = first->pool;
    if (pool->consumer->held(first->pipeline.state) < pool->worth_committing)
        return;
    pool->consumer->commit(pool->consumer->context, first->pipeline.state);
    pthread_mutex_lock(&pool->lock);
    bool has_help = pool->idle_threads > 0 && !pool->needs_after_commits;
    pool->needs_after_commits |= has_help;
    pthread_mutex_unlock(&pool->lock);
    if (has_help)
        pthread_cond_signal(&pool->work_appeared);
    else
        finish_commits(pool);
}

/// Joins what a part has read since the last call, and commits the results.
static void join_part(struct pool *pool, struct pipeline *part) {
    const struct consumer *consumer = pool->consumer;
    void *whole = pool->first_part->pipeline.state;
    const bool ends_text = !part->in_stretch && part->ending != ENDS_BEFORE_PART;
    consumer->join(whole, part->state);
    if (ends_text)
        consumer->end(consumer->context, whole, part->ending);
    consumer->commit(consumer->context, whole);
    part->stretch.is_part = part->in_stretch;
    if (!part->in_stretch)
        part->ending = ENDS_AT_CUT;
    if (ends_text) {
        tokenizer_free(pool->first_part);
        pool->first_part = NULL;
    }
}

// Committing.

static void commit(struct lane *lane) {
    struct pool *pool = lane->pool;
    struct tokenizer *tokenizer = lane->tokenizer;
    if (is_halted(pool->halt))
        return;
    if (lane->guessing && tokenizer->began_at_cut)
        pipeline_correct_lines(&tokenizer->pipeline,
                               pool->line_at_cut - tokenizer->assumed_first_line);
    lane->guessing = false;
    if (tokenizer->pipeline.stretch.is_part)
        join_part(pool, &tokenizer->pipeline);
    pool->consumer->commit(pool->consumer->context, tokenizer->pipeline.state);
    pool->outcome.texts += tokenizer->outcome.texts;
    pool->outcome.faults += tokenizer->outcome.faults;
    pool->outcome.native_modules += tokenizer->outcome.native_modules;
    pool->outcome.llvm_dis_modules += tokenizer->outcome.llvm_dis_modules;
    tokenizer->outcome = (struct input_outcome){0};
}

bool lane_synchronize(struct lane *lane, bool must_wait) {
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

// Scanning.

/// The line on which a chunk starts. Counting runs in parallel; only the sums are taken in order.
static uint64_t first_line_of(struct lane *lane, uint64_t chunk_number) {
    struct queued_source *queued = lane->queued;
    const struct chunk *chunk = &lane->chunk;
    size_t count = is_halted(lane->pool->halt) ? 0 : ITEM_COUNT(struct segment, chunk->segments);
    struct segment end =
        count ? ITEMS(struct segment, chunk->segments)[count - 1] : (struct segment){0};
    size_t line_feeds = end.slice.last || end.slice.size == 0
                            ? 0
                            : count_line_feeds(chunk->bytes.data + end.start, end.slice.size);

    pthread_mutex_lock(&lane->pool->lock);
    while (queued->chunks_counted != chunk_number)
        pthread_cond_wait(&lane->pool->lines_counted, &lane->pool->lock);
    uint64_t line = queued->line_after_counted;
    queued->line_after_counted = (end.slice.first ? 1 : line) + line_feeds;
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
        lane->tokenizer = tokenizer_new(pool);
    bool can_start =
        !lane->guessing || (lane->chunk.starts_at_cut && lane->verdict != GUESSED_WRONG);
    if (!allocated(pool->halt, lane->tokenizer != NULL))
        return;
    if (can_start && !is_halted(pool->halt))
        tokenizer_scan(lane->tokenizer, lane, line);
    if (lane->verdict == LEADS)
        commit(lane);
    if (!lane->guessing) // The chunk will not be scanned again.
        chunk_release_bitcode(&lane->chunk);
}

void lane_end_at_cut(struct lane *lane) {
    if (!is_halted(lane->pool->halt) && lane->chunk.ends_at_cut)
        pipeline_end_at_cut(&lane->tokenizer->pipeline);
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
        tokenizer_scan(lane->tokenizer, lane, 0);
        lane_end_at_cut(lane);
    }
    commit(lane);
    struct pipeline *pipeline = &lane->tokenizer->pipeline;
    pool->line_at_cut = pipeline->next_line;
    if (pipeline->in_stretch || lane->tokenizer->failed) {
        pool->unfinished = lane->tokenizer;
        lane->tokenizer = NULL;
    } else if (pipeline->ending == ENDS_BEFORE_PART) {
        pipeline->stretch.offer_results = offer_joined_results;
        pool->first_part = lane->tokenizer;
        lane->tokenizer = NULL;
    }
}

#include "corpus/store/twin_search.h"

#include "corpus/store/writer.h"
#include "support/must.h"

struct document_batch {
    struct document_batch *next;
    uint64_t number;
    struct documents documents;
    struct buffer pairs;
};

void twin_search_open(struct twin_search *search) {
    *search = (struct twin_search){.lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t step = 0; step <= LAST_STEP; step++)
        search->steps[step] = (struct step){.left = PTHREAD_COND_INITIALIZER};
}

void twin_search_add(struct twin_search *search, struct selection *selection,
                     struct documents *documents) {
    if (document_count(documents) == 0)
        return;
    for (size_t i = 0; i < document_count(documents); i++)
        must(lltok_admit(selection, documents, document_at(documents, i)));
    pthread_mutex_lock(&search->lock);
    struct document_batch *batch = search->spare ? search->spare : must_allocate(sizeof *batch);
    search->spare = batch->next;
    struct documents empty = batch->documents;
    *batch = (struct document_batch){NULL, search->queued++, *documents, batch->pairs};
    *documents = empty;
    *(search->first ? &search->last->next : &search->first) = batch;
    search->last = batch;
    pthread_mutex_unlock(&search->lock);
}

static void enter(struct twin_search *search, size_t step, const struct document_batch *batch) {
    pthread_mutex_lock(&search->lock);
    while (search->steps[step].passed != batch->number)
        pthread_cond_wait(&search->steps[step].left, &search->lock);
    pthread_mutex_unlock(&search->lock);
}

static void leave(struct twin_search *search, size_t step) {
    pthread_mutex_lock(&search->lock);
    search->steps[step].passed++;
    pthread_cond_broadcast(&search->steps[step].left);
    pthread_mutex_unlock(&search->lock);
}

static bool run_steps(struct store_writer *writer, struct document_batch *batch) {
    struct twin_search *search = &writer->search;
    struct selection *selection = &writer->selection;
    struct documents *documents = &batch->documents;
    lltok_store_bins(selection, documents);
    for (size_t band = 0; band < BANDS; band++) {
        enter(search, band, batch);
        must(lltok_link_documents(selection, documents, band));
        leave(search, band);
    }
    for (size_t i = 0; i < document_count(documents); i++)
        must(lltok_compare_document(selection, document_at(documents, i), &batch->pairs));
    enter(search, LAST_STEP, batch);
    bool placed = store_place(writer, documents, &batch->pairs);
    leave(search, LAST_STEP);
    return placed;
}

bool twin_search_help(struct store_writer *writer) {
    struct twin_search *search = &writer->search;
    bool placed = true;
    pthread_mutex_lock(&search->lock);
    for (struct document_batch *batch; placed && (batch = search->first);) {
        search->first = batch->next;
        pthread_mutex_unlock(&search->lock);
        placed = run_steps(writer, batch);
        pthread_mutex_lock(&search->lock);
        batch->next = search->spare;
        search->spare = batch;
    }
    pthread_mutex_unlock(&search->lock);
    return placed;
}

void twin_search_close(struct twin_search *search) {
    for (struct document_batch *batch; (batch = search->spare); free(batch)) {
        search->spare = batch->next;
        documents_free(&batch->documents);
        buffer_free(&batch->pairs);
    }
}

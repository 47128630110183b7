#include "corpus/store/twin_search.h"

#include "corpus/store/writer.h"
#include "support/must.h"

struct load {
    struct load *next;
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
    struct load *load = search->spare ? search->spare : must_allocate(sizeof *load);
    search->spare = load->next;
    struct documents empty = load->documents;
    *load = (struct load){NULL, search->queued++, *documents, load->pairs};
    *documents = empty;
    *(search->first ? &search->last->next : &search->first) = load;
    search->last = load;
    pthread_mutex_unlock(&search->lock);
}

static void enter(struct twin_search *search, size_t step, const struct load *load) {
    pthread_mutex_lock(&search->lock);
    while (search->steps[step].passed != load->number)
        pthread_cond_wait(&search->steps[step].left, &search->lock);
    pthread_mutex_unlock(&search->lock);
}

static void leave(struct twin_search *search, size_t step) {
    pthread_mutex_lock(&search->lock);
    search->steps[step].passed++;
    pthread_cond_broadcast(&search->steps[step].left);
    pthread_mutex_unlock(&search->lock);
}

static bool take_through(struct store_writer *writer, struct load *load) {
    struct twin_search *search = &writer->search;
    struct selection *selection = &writer->selection;
    struct documents *documents = &load->documents;
    lltok_store_bins(selection, documents);
    for (size_t band = 0; band < BANDS; band++) {
        enter(search, band, load);
        must(lltok_link_documents(selection, documents, band));
        leave(search, band);
    }
    for (size_t i = 0; i < document_count(documents); i++)
        must(lltok_compare_document(selection, document_at(documents, i), &load->pairs));
    enter(search, LAST_STEP, load);
    bool placed = store_place(writer, documents, &load->pairs);
    leave(search, LAST_STEP);
    return placed;
}

bool twin_search_help(struct store_writer *writer) {
    struct twin_search *search = &writer->search;
    bool placed = true;
    pthread_mutex_lock(&search->lock);
    for (struct load *load; placed && (load = search->first);) {
        search->first = load->next;
        pthread_mutex_unlock(&search->lock);
        placed = take_through(writer, load);
        pthread_mutex_lock(&search->lock);
        load->next = search->spare;
        search->spare = load;
    }
    pthread_mutex_unlock(&search->lock);
    return placed;
}

void twin_search_close(struct twin_search *search) {
    for (struct load *load; (load = search->spare); free(load)) {
        search->spare = load->next;
        documents_free(&load->documents);
        buffer_free(&load->pairs);
    }
}

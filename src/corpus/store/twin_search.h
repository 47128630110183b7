// Shares the search for near twins between threads, and keeps its results those of input order.
//
// The commit only drops duplicates, and queues its batch of documents. A thread then takes the
// batch through all the other steps of the selection:
//
//     band 0 -> band 1 -> ... -> band 15 -> compare -> settle and place
//
// Batches take turns at each step but the comparing, so one can be at every step at once. They
// leave the queue in order, so the batch whose turn it is has always a thread that is working on
// it.
#ifndef LLTOK_CORPUS_STORE_TWIN_SEARCH_H
#define LLTOK_CORPUS_STORE_TWIN_SEARCH_H

#include "corpus/dataset/selection.h"

#include <pthread.h>

enum { LAST_STEP = BANDS };

struct twin_search {
    pthread_mutex_t lock; ///< Guards the rest.
    struct document_batch *first, *last, *spare;
    uint64_t queued;
    struct step {
        uint64_t passed; ///< How many batches have.
        pthread_cond_t left;
    } steps[LAST_STEP + 1];
};

void twin_search_open(struct twin_search *search);

/// Takes the documents over, and leaves empty ones in their place. For one thread at a time.
void twin_search_add(struct twin_search *search, struct selection *selection,
                     struct documents *documents);

struct store_writer;

/// Works on batches until none is waiting. False, with errno set, if one could not be placed.
bool twin_search_help(struct store_writer *writer);

/// No thread may be at work.
void twin_search_close(struct twin_search *search);

#endif

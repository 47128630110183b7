#ifndef LLTOK_KINDS_EDITIONS_H
#define LLTOK_KINDS_EDITIONS_H

#include <lltok/base.h>

enum { NEWEST_EDITION = LLTOK_EDITION_1 };

#endif

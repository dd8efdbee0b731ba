/* Finding, for what has just come into one trace, its twin in the other. */
#ifndef DIO_REPLAY_TRACE_MATCH_H
#define DIO_REPLAY_TRACE_MATCH_H

#include "replay/trace/history.h"
#include "replay/trace/model.h"

/* What the traces differ in without failing, each thing once. Starts zeroed. */
typedef struct dio_notes {
    dio_table known;
    dio_buffer text;
} dio_notes;

/* Pairs the types, owners, parts and slots that the models have queued, where it can. */
void dio_match_models(dio_model models[DIO_SIDES], const dio_history *history, dio_notes *notes);
/* Whether it is a difference if the other trace lacks this part. */
bool dio_part_counts(const dio_part *part);
/* The type of a cosmetic component on an entity that has no name and is compared, or NULL. */
const dio_model_type *dio_owner_decoration(const dio_owner *owner);
/* Whether a type's summaries in the two traces are of objects with the same SIDs. */
bool dio_summaries_share_sids(const dio_model_type *type);

#endif

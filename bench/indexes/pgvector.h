#pragma once

#include "search.h"

// pgvector's ways to search, and its best settings for each job.
namespace fg {

Search hnsw_search(const Question& question, int ef_search);
Search ivfflat_search(const Question& question, int probes);

// Finds the filter's rows in a B-tree and sorts them all, which needs no vector index.
Search btree_search(const Question& question);

// For a column's own L2 neighbours.
Search best_pgvector_search(Workspace& workspace, const Column& column);

// For those among the rows that pass kFilter.
Search best_filtered_pgvector_search(Workspace& workspace, const Column& column);

// For the true neighbours of a face: candidates by tangent coordinates, sorted again by `<->`.
Search best_reranked_pgvector_search(Workspace& workspace);

}  // namespace fg

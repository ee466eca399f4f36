#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "workspace.h"

namespace fg {

// The gallery's faces in one of the forms that are searched.
struct Column {
  std::string_view table;
  std::string_view name;
  std::string_view type;
  std::string_view derivation;   // from a face's `feature`
  std::string_view neighbour{};  // another column of `faces` to store beside it
};

inline constexpr Column kFaces{"faces", "feature", "facefeature", "feature"};
inline constexpr Column kGaussians{"gaussians", "gaussian", "gaussian3",
                                   "(face_gaussians(feature))[13]"};

// pgvector scans the narrow table. Its indexes are on the other, where re-ranking needs no join.
inline constexpr Column kTangents{"tangents", "embedding", "vector(225)",
                                  "feature::facevector::real[]"};
inline constexpr Column kPaired{"paired", kTangents.name, kTangents.type, kTangents.derivation,
                                "feature"};

inline constexpr Column kFacevectors{
    "facevectors", "embedding", "facevector(128)",
    "face_project((SELECT model FROM pca), feature::facevector)::real[]"};
inline constexpr Column kPgvectors{"pgvectors", "embedding", "vector(128)",
                                   kFacevectors.derivation};

// Keeps 1% of the rows.
inline constexpr std::string_view kFilter = "id % 100 = 0";
inline constexpr std::string_view kFilterKey = "(id % 100)";

// Faces that are not in the gallery are split three ways, so that no use of them helps another.
enum class Purpose { tuning, scoring, inserting };

// The features of the PERSON/IMAGE folder that PHOTOS names, or else ROWS synthetic faces.
Workspace open_gallery(const std::filesystem::path& data);

size_t row_count(Workspace& workspace);

// Makes the column's table, unless it is there.
void provide_table(Workspace& workspace, const Column& column);

// A query for the faces set aside for a purpose, in the column's form.
std::string probe_query(const Column& column, Purpose purpose);

// The same, as parameters.
std::vector<std::string> probes_for(Workspace& workspace, const Column& column, Purpose purpose);

}  // namespace fg

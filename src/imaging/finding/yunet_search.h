#pragma once

#include <optional>

#include "imaging/finding/pyramid.h"
#include "imaging/finding/yunet.h"

namespace fg {

// 1 for a face that the search is sure of, and falling fast below that.
double certainty_of(const Detection& face);

// Searches a photo from coarse to fine, in all four turns, and stops as soon as it can.
class YunetSearch {
 public:
  YunetSearch(const Network& yunet, Photo& photo, double min_face);

  std::optional<Detection> find_subject();

  // Largest first, down to this share of the subject's size. Above 0, it leaves bystanders out.
  std::vector<Detection> find_down_to(double share);

 private:
  struct Pass {
    double scale;
    int quarter_turns;
    bool needs_precedent;  // it is run only if a face has been found that lies this way
  };

  static std::vector<Pass> plan(cv::Size photo, double min_face);

  std::vector<Detection> propose(const Pass& pass);
  void run_next_pass(double least_size);
  bool has_all_down_to(double size) const;
  bool is_believed(const Detection& face) const;
  std::optional<Detection> subject() const;
  bool is_bystander(const Detection& face) const;
  double visible_size(const Detection& face) const;
  double prominence(const Detection& face) const;

  const Network& yunet_;
  Photo& photo_;
  double min_face_;
  Pyramid pyramid_;
  std::vector<Pass> passes_;
  size_t next_pass_ = 0;
  std::vector<Detection> faces_;
};

}  // namespace fg

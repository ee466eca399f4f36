#include <sys/wait.h>

#include "fixture.h"
#include "imaging/decoding/child_process.h"

namespace fg {
namespace {

struct Cancelled {};

// While it lives, the given call of allow_cancel throws. It counts them all.
class CancelAt {
 public:
  explicit CancelAt(int call) {
    calls = 0;
    fatal_call = call;
    cancel_hook = [] {
      if (++calls == fatal_call) throw Cancelled();
    };
  }
  ~CancelAt() { cancel_hook = nullptr; }

  static inline int calls = 0;
  static inline int fatal_call = 0;
};

int chances_to_cancel(const File& file) {
  const CancelAt never(0);
  detect(file);
  return CancelAt::calls;
}

using Cancel = WithPhotos;

TEST_F(Cancel, StopsEveryPhaseAndLeavesNoTrace) {
  for (const char* name : {"forms/same/progressive.jpg", "forms/same/clean.png"}) {
    const File file = photo(name);
    const Face before = extract(file);
    // How often a child is waited for varies, so the last calls are left alone.
    const int calls = chances_to_cancel(file) * 3 / 4;
    ASSERT_GT(calls, 100);
    for (int call = 1; call < calls; call += 1 + call / 2) {
      const CancelAt cancel(call);
      EXPECT_THROW(detect(file), Cancelled) << name << " at " << call;
    }
    EXPECT_EQ(extract(file), before);
  }
}

TEST(CancelChild, KillsOneThatNeverAnswers) {
  const CancelAt cancel(3);
  char letter = 0;
  EXPECT_THROW(std::ignore = ChildProcess(pause).receive(&letter, 1), Cancelled);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

}  // namespace
}  // namespace fg

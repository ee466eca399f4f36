// Our own copy of fmt's functions. Those of its shared library would throw bad_alloc through the
// system's C++ library, and catching that in ours would upset std::uncaught_exceptions.
#include <fmt/format-inl.h>

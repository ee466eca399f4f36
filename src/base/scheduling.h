#pragma once

// Include this first in a file of kernels. They keep more values alive than there are registers,
// and run a tenth faster when GCC orders instructions with that in mind. As flags, these would stop
// clang-tidy. With a sanitizer's checks among the instructions, ordering them takes many minutes.
#if !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

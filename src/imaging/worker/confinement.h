#pragma once

namespace fg {

// From here on this process can compute, start threads, and use the descriptors that it has. It can
// open no file or socket, and start, signal or inspect no process. Other system calls fail.
void confine_worker(int memory_mb);

// The same, but it may also accept connections, and fork and kill workers.
void confine_fork_server();

}  // namespace fg

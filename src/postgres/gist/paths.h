#pragma once

namespace fg::pg::gist {

void set_up_paths();

}  // namespace fg::pg::gist

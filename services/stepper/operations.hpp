// The operations that the user can ask for with `request`. Unlike looking, they do change the run.
#pragma once

#include <string_view>

namespace cortado::stepper {

// Starts a thread that carries out "gc", "sweep", "nmt" or "threaddump". Under the rules of
// run_on_helper_thread.
void start_operation(std::string_view name);

}  // namespace cortado::stepper

// Booting the class library.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "vm/runtime/boot_options.hpp"

namespace cortado {

// Needs a Vm with its heap and engine. Attaches the calling thread as "main", and returns in the VM
// once the system class loader is up. `options` must outlive the Vm. Throws StartupError.
void boot(const BootOptions& options);

using Properties = std::vector<std::pair<std::string, std::string>>;

// The properties that the VM hands to System.initPhase1, in order; a later one wins.
const Properties& initial_properties();

}  // namespace cortado

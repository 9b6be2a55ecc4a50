// The reports that flags ask for at exit.
#pragma once

namespace cortado {

// Called once the Vm exists. Throws StartupError if a report could not be written later.
void install_exit_reports();

}  // namespace cortado

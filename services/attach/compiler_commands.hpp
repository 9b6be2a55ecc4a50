// The commands that begin with "Compiler.". command_table.cpp describes them.
#pragma once

#include <string>

#include "services/attach/arguments.hpp"

namespace cortado::attach {

std::string print_code_cache(const Arguments& arguments);
std::string print_code_list(const Arguments& arguments);
std::string print_compile_queue(const Arguments& arguments);
std::string sweep_code_cache(const Arguments& arguments);

}  // namespace cortado::attach

// Finding the C function of a native method by its name.
//
//   package a; class B_c { native void f(int[] x); }
//
//   short name   Java_a_B_1c_f
//   long name    Java_a_B_1c_f___3I       for overloads: adds "__" and the parameters
#pragma once

#include <string>
#include <string_view>

#include "vm/oops/members.hpp"

namespace cortado::jni {

// Spells a name or a descriptor with the characters that C allows.
std::string mangle(std::string_view text);

// Searches the libraries of the method's class loader. The caller is in the VM. Runs Java code, and
// throws UnsatisfiedLinkError.
void* find_native_function(const Method* method);

}  // namespace cortado::jni

// The verifier proves, before a method ever runs, that it uses every value as the type that it is
// (JVMS 4.10). The interpreter, the compiler and the collector then never have to ask.
//
//   code_checks     each instruction by itself: operands, branch targets
//   data_flow       all paths, with the frames of the stack_map or, in old class files, by
//   inference typing_rules    what each instruction needs of its references; it asks the hierarchy
//   report          the explanation, if there is a fault
//
// A class is verified when it is linked. That may load other classes, but initializes none.
//
// HotSpot has two separate verifiers, and keeps the one for old class files in libverify.so. That
// one merges all callers of a subroutine; here each is followed by itself, which is as safe and
// accepts a little more.
#pragma once

#include <optional>
#include <string>

#include "vm/classfile/verifier/hierarchy.hpp"

namespace cortado {

// What is wrong with the method, if anything. Needs no JDK, and throws only what `source` throws.
std::optional<std::string> find_fault(const Method& method, ClassSource source);
// The same, with the classes of its holder's loader. The caller is in the VM.
std::optional<std::string> find_fault(const Method& method);

// By -Xverify. The default is every class but the JDK's own.
bool needs_verification(const Klass& klass);
// Whether it is only -Xverify:none that spares the class.
bool is_unverified_on_request(const Klass& klass);
// Throws VerifyError for the first faulty method, or the error of a class that fails to load.
void verify_class(const Klass& klass);

}  // namespace cortado

// The format checks of JVMS 4.8. The rest of the VM reads a class file in place without looking
// where it steps, and these are what make that safe. Each throws MalformedClass.
#pragma once

#include "vm/classfile/class_file_reader.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {

// Returns the index.
inline int check_tag(const ConstantPool& pool, int index, ConstantTag tag) {
  if (pool.tag(index) != tag) malformed("Invalid constant pool index {}", index);
  return index;
}

void check_constant_pool(const ConstantPool& pool);
void check_field_format(const Field& field);
void check_method_format(const Method& method);
// Once the members have been read.
void check_class_format(const Klass& klass);

}  // namespace cortado

#include "vm/classfile/verifier/verification_type.hpp"

#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/frame_step.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/oops/klass.hpp"
#include "vm/runtime/roots/cohort.hpp"

namespace cortado {
namespace {

thread_local Cohort* holder_of_names = nullptr;

}  // namespace

VerificationNames::VerificationNames(const Klass& klass) : outer_(holder_of_names) {
  holder_of_names = klass.mortal_cohort;
}

VerificationNames::~VerificationNames() { holder_of_names = outer_; }

const Symbol* VerificationNames::intern(std::string_view name) {
  return holder_of_names != nullptr ? holder_of_names->intern(name) : cortado::intern(name);
}

VerificationType VerificationType::named(std::string_view name) {
  return named(VerificationNames::intern(name));
}

std::string VerificationType::to_string() const {
  switch (form) {
    case Form::Null: return "null";
    case Form::UninitializedThis: return "uninitialized this";
    case Form::UninitializedNew: return format("uninitialized object from {}", origin);
    default: return describe({kind, name()});
  }
}

TypedFrame TypedFrame::of_arguments(const Method& method) {
  TypedFrame frame;
  const Symbol* holder = method.holder->name;
  if (!method.is_static()) {
    frame.is_this_uninitialized = method.is_constructor() && holder->view() != object_class_name;
    frame.locals.push_back(frame.is_this_uninitialized ? VerificationType::uninitialized_this()
                                                       : VerificationType::named(holder));
  }
  for_each_parameter(method.descriptor->view(), [&](std::string_view type) {
    append_value(frame.locals, VerificationType::of(Operand::of(type)));
  });
  return frame;
}

std::string array_name_of(std::string_view element_name) {
  return element_name.starts_with('[') ? format("[{}", element_name)
                                       : format("[L{};", element_name);
}

}  // namespace cortado

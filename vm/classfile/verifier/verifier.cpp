#include "vm/classfile/verifier/verifier.hpp"

#include "vm/base/memory/native_memory.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/classfile/verifier/report.hpp"
#include "vm/classfile/verifier/stack_map.hpp"
#include "vm/classfile/verifier/typing_rules.hpp"
#include "vm/oops/class_versions.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// 256 MB of frames, and a second or two.
constexpr FlowLimits limits{.stored_slots = size_t{1} << 25, .visited_slots = size_t{1} << 29};

void check_catch_types(const Method& method, const TypingRules& rules, const Hierarchy& hierarchy) {
  for (int i = 0; i < method.handler_count(); i++) {
    const ExceptionHandler handler = method.handler(i);
    const VerificationType caught = rules.caught(handler);
    if (!hierarchy.is_assignable(caught.name(), throwable_class_name)) {
      reject(handler.handler_bci, "the handler catches {}, which is no Throwable",
             caught.to_string());
    }
  }
}

void check_variable_ranges(const Method& method, const InstructionStarts& starts) {
  constexpr size_t row_size = 10;
  method.code_attributes().for_each(method.holder->pool, [&](std::string_view name, Bytes table) {
    if (name != "LocalVariableTable") return;
    for (size_t row = 2; row < table.size(); row += row_size) {
      const int start = read_u2(&table[row]);
      for (const int bci : {start, start + read_u2(&table[row + 2])}) {
        if (!starts[bci])
          reject(bci, "the LocalVariableTable names {}, inside an instruction", bci);
      }
    }
  });
}

void verify(const Method& method, const Hierarchy& hierarchy, VerificationMode mode) {
  const InstructionStarts starts = check_code_structure(method);
  TypingRules rules(method, hierarchy, mode);
  check_catch_types(method, rules, hierarchy);
  TypedFrame initial = TypedFrame::of_arguments(method);
  initial.locals.resize(method.max_locals);
  DataFlow flow(method, rules, limits);
  if (mode == VerificationMode::Inference) {
    flow.infer(initial);
  } else {
    check_variable_ranges(method, starts);
    flow.check(initial, read_stack_map(method, starts, limits.stored_slots));
  }
}

std::optional<std::string> fault_in(const Method& method, const Hierarchy& hierarchy,
                                    VerificationMode mode) {
  try {
    verify(method, hierarchy, mode);
    return std::nullopt;
  } catch (const FlowFailure<TypedFrame>& failure) {
    return explain(method, failure);
  } catch (const InvalidBytecode& failure) {
    return explain(method, failure);
  }
}

// Not by name or loader alone: a program can have modules and a boot class path of its own.
bool is_from_runtime_image(const Klass& klass) {
  if (klass.is_from_image) return true;
  const Module& module = *klass.package->module;
  return klass.loader->is_privileged() ? module.is_named() : module.is_in_image;
}

bool is_among(const Klass& klass, VerifiedClasses classes) {
  // Reflection's generated classes break the rules on purpose, to reach private members.
  if (klass.kind != KlassKind::Instance || klass.loader->is_reflection_loader()) return false;
  if (klass.is_synthesized) return false;
  return classes == VerifiedClasses::All ||
         (classes == VerifiedClasses::OutsideJdk && !is_from_runtime_image(klass));
}

VerifiedClasses verified_classes() {
  return vm().options != nullptr ? vm().options->verified_classes : VerifiedClasses::None;
}

}  // namespace

std::optional<std::string> find_fault(const Method& method, ClassSource source) {
  if (method.code.empty()) return std::nullopt;
  const MemoryTagScope tag(MemoryTag::Class);
  const VerificationNames names(*method.holder);
  const Hierarchy hierarchy(*method.holder, source);
  const int version = method.holder->major_version;
  if (version >= class_version::java_6) {
    std::optional<std::string> fault = fault_in(method, hierarchy, VerificationMode::StackMap);
    // Version 50 gave tools time to catch up: if its frames are wrong or missing, they are
    // inferred.
    if (!fault || version > class_version::java_6) return fault;
  }
  return fault_in(method, hierarchy, VerificationMode::Inference);
}

std::optional<std::string> find_fault(const Method& method) {
  return find_fault(method,
                    [&](const Symbol* name) { return load_class(method.holder->loader, name); });
}

bool needs_verification(const Klass& klass) { return is_among(klass, verified_classes()); }

bool is_unverified_on_request(const Klass& klass) {
  return verified_classes() == VerifiedClasses::None &&
         is_among(klass, VerifiedClasses::OutsideJdk);
}

void verify_class(const Klass& klass) {
  for (const Method& method : klass.methods) {
    if (const auto fault = find_fault(method)) throw_new(errors::verify, *fault);
  }
}

}  // namespace cortado

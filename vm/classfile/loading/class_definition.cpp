// Making a class from its bytes (JVMS 5.3.5): parse, load the supertypes, check that they may be
// extended, lay out the fields, make the mirror, and enter it in the loader's dictionary.
#include <algorithm>

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/field_layout.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/classfile/parser/class_parser.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkMethod add_class{"java/lang/ClassLoader", "addClass", "(Ljava/lang/Class;)V"};

// The classes whose supertypes this thread is loading. Meeting one again means a cycle.
class Underway {
 public:
  explicit Underway(const Klass& klass) : klass_(klass), outer_(innermost_) {
    for (const Underway* other = outer_; other != nullptr; other = other->outer_) {
      if (other->klass_.name == klass.name && other->klass_.loader == klass.loader) {
        throw_new("java/lang/ClassCircularityError", klass.name->view());
      }
    }
    check_os_stack();
    innermost_ = this;
  }
  ~Underway() { innermost_ = outer_; }
  Underway(const Underway&) = delete;
  Underway& operator=(const Underway&) = delete;

 private:
  static inline thread_local const Underway* innermost_ = nullptr;
  const Klass& klass_;
  const Underway* outer_;
};

void check_version(ClassVersion version, std::string_view name) {
  constexpr ThrowableName error = "java/lang/UnsupportedClassVersionError";
  constexpr int oldest = 45;
  constexpr int first_with_previews = 56;
  constexpr int preview = 65535;
  const int newest = oldest - 1 + vm().options->release;
  if (version.major > newest) {
    throw_new(
        error,
        "{} has been compiled by a more recent version of the Java Runtime (class file version "
        "{}.{}), this version of the Java Runtime only recognizes class file versions up to {}.0",
        name, version.major, version.minor, newest);
  }
  if (version.major == newest && version.minor == preview) {
    if (vm().options->enable_preview) return;
    throw_new(
        error,
        "Preview features are not enabled for {} (class file version {}.{}). Try running with "
        "'--enable-preview'",
        name, version.major, version.minor);
  }
  if (version.major < oldest || (version.major >= first_with_previews && version.minor != 0)) {
    throw_new(error, "{} (class file version {}.{}) was compiled with an invalid {} version", name,
              version.major, version.minor, version.major < oldest ? "major" : "non-zero minor");
  }
}

// The Klass points into its class file, so the file has to be in the cohort's arena.
ParsedClass parse(const ClassDefinition& definition, Cohort& cohort) {
  if (definition.parsed != nullptr) return *definition.parsed;
  const Bytes class_file = definition.class_file;
  const std::string_view name = definition.expected_name.value_or("<Unknown>");
  LoaderData* loader = definition.loader;
  try {
    check_version(class_version_in(class_file), name);
    if (definition.is_from_image) return parse_class(class_file, cohort.arena, image_class_options);
    return parse_class(
        cohort.arena.copy(class_file), cohort.arena,
        {.has_vm_annotations = loader->is_privileged() || definition.has_vm_annotations,
         .is_boot_class = loader->is_boot(),
         .mortal_cohort = cohort.if_mortal()});
  } catch (const MalformedClass& error) {
    if (error.message.find("class file") != std::string::npos)
      throw_new(errors::class_format, error.message);
    throw_new(errors::class_format, "{} in class file {}", error.message, name);
  }
}

void settle_name(Klass& klass, const ClassDefinition& definition) {
  const std::string_view name = definition.expected_name.value_or(klass.name->view());
  if (definition.is_hidden) {
    // HotSpot appends the Klass's address. A count is as unique, and the same in every run.
    static std::atomic<uint64_t> hidden_classes = 0;
    klass.name = cohort_of(&klass).intern(format("{}+0x{:016x}", name, ++hidden_classes));
  } else if (name != klass.name->view()) {
    throw_new(errors::no_class_def, "{} (wrong name: {})", name, klass.name->view());
  }
  if (!definition.loader->is_privileged() && klass.name->view().starts_with("java/")) {
    throw_new("java/lang/SecurityException", "Prohibited package name: {}",
              with_dots(package_of(klass.name->view())));
  }
}

void check_sealed(const Klass& klass, const Klass* supertype) {
  if (!supertype->attribute("PermittedSubclasses")) return;
  if (klass.package->module == supertype->package->module &&
      (klass.access.is_public() || in_same_runtime_package(&klass, supertype)) &&
      attribute_lists_class(supertype, "PermittedSubclasses", &klass)) {
    return;
  }
  std::string_view verb = "inherit from sealed class";
  if (supertype->is_interface())
    verb = klass.is_interface() ? "extend sealed interface" : "implement sealed interface";
  throw_new(errors::incompatible_change, "class {} cannot {} {}", klass.external_name(), verb,
            supertype->external_name());
}

void check_supertype(const Klass& klass, const Klass* supertype) {
  check_sealed(klass, supertype);
  if (can_access_class(&klass, supertype)) return;
  const std::string_view role = supertype->is_interface() ? "superinterface" : "superclass";
  if (supertype->access.is_public()) {
    throw_new(errors::illegal_access, "{} access check failed: {}", role,
              vm().modules->access_problem(&klass, supertype).value_or(""));
  }
  const bool is_abstract_class = supertype->access.is_abstract() && !supertype->is_interface();
  throw_new(errors::illegal_access, "class {} cannot access its {}{} {} ({})",
            klass.external_name(), is_abstract_class ? "abstract " : "", role,
            supertype->external_name(), describe_locations(&klass, supertype));
}

void check_final_methods(const Klass& klass) {
  for (const Klass* ancestor = klass.super; ancestor != nullptr; ancestor = ancestor->super) {
    for (const Method& sealed : ancestor->methods) {
      if (!sealed.access.is_final() || !is_overridable_from(sealed, &klass)) continue;
      const Method* own = klass.declared_method(sealed.name, sealed.descriptor);
      if (own == nullptr || own->access.has(AccessFlags::Private | AccessFlags::Static)) continue;
      throw_new(errors::incompatible_change, "class {} overrides final method {}{}",
                klass.external_name(), sealed.qualified_name(), sealed.descriptor->view());
    }
  }
}

void check_hierarchy(const Klass& klass) {
  if (klass.loader->is_reflection_loader()) return;
  const Klass* super = klass.super;
  if (super->is_interface()) {
    throw_new(errors::incompatible_change, "class {} has interface {} as super class",
              klass.external_name(), super->external_name());
  }
  if (super->access.is_final()) {
    throw_new(errors::incompatible_change, "class {} cannot inherit from final class {}",
              klass.external_name(), super->external_name());
  }
  if (klass.is_interface() && super->super != nullptr) {
    throw_new(errors::class_format,
              "Interfaces must have java.lang.Object as superclass in class file {}",
              klass.name->view());
  }
  check_supertype(klass, super);
  for (const Klass* interface : klass.interfaces) {
    if (!interface->is_interface()) {
      throw_new(errors::incompatible_change,
                "class {} can not implement {}, because it is not an interface ({})",
                klass.external_name(), interface->external_name(), describe_location(interface));
    }
    check_supertype(klass, interface);
  }
  check_final_methods(klass);
}

void load_supertypes(const ParsedClass& parsed) {
  Klass& klass = *parsed.klass;
  const Underway underway(klass);
  std::vector<Klass*> interfaces;
  for (const Symbol* name : parsed.interface_names)
    interfaces.push_back(load_class(klass.loader, name));
  Klass* super =
      parsed.super_name == nullptr ? nullptr : load_class(klass.loader, parsed.super_name);
  set_supertypes(klass, super, interfaces);
}

// What the collector has to know about the class's instances.
void inherit_collector_traits(Klass& klass) {
  if (klass.super == nullptr) return;
  constexpr std::pair<std::string_view, ReferenceKind> reference_classes[] = {
      {"java/lang/ref/SoftReference", ReferenceKind::Soft},
      {"java/lang/ref/WeakReference", ReferenceKind::Weak},
      {"java/lang/ref/FinalReference", ReferenceKind::Final},
      {"java/lang/ref/PhantomReference", ReferenceKind::Phantom}};
  klass.reference_kind = klass.super->reference_kind;
  for (const auto& [name, kind] : reference_classes) {
    if (klass.name->view() == name) klass.reference_kind = kind;
  }
  klass.is_class_loader =
      klass.super->is_class_loader || klass.name->view() == "java/lang/ClassLoader";
  // A finalize that only returns needs no finalization.
  const Method* finalize = klass.declared_method(intern("finalize"), intern("()V"));
  klass.has_finalizer =
      finalize != nullptr ? finalize->code.size() != 1 : klass.super->has_finalizer;
}

// Everything up to the checks of the hierarchy, which need the class's package.
Klass& read_class(const ClassDefinition& definition, Cohort& cohort) {
  const ParsedClass parsed = parse(definition, cohort);
  Klass& klass = *parsed.klass;
  klass.loader = definition.loader;
  klass.is_hidden = definition.is_hidden;
  klass.is_from_image = definition.is_from_image;
  settle_name(klass, definition);
  load_supertypes(parsed);
  return klass;
}

Klass* build_class(const ClassDefinition& definition, Cohort& cohort) {
  const MemoryTagScope tag(MemoryTag::Class);
  Klass& klass = read_class(definition, cohort);
  klass.package = vm().modules->package_for_class(klass.loader, package_of(klass.name->view()));
  if (!klass.is_from_image) check_hierarchy(klass);
  klass.nest_host = definition.nest_host;
  if (definition.nest_host != nullptr) cohort.keep_class(definition.nest_host);
  inherit_collector_traits(klass);
  lay_out_instance_fields(klass, cohort.arena);
  create_mirror(&klass, definition.protection_domain, definition.class_data);
  return &klass;
}

// The next full collection frees it, unless it is pinned or has a class that is in use.
Cohort& new_lone_cohort() {
  ClassRegistry& registry = *vm().classes;
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(registry.mutex);
  return *registry.lone_classes.emplace_back(
      std::make_unique<Cohort>(*vm().metaspace, Lifespan::Mortal));
}

[[noreturn]] void throw_duplicate(const Klass* klass, const Klass* earlier) {
  throw_new(errors::linkage, "loader {} attempted duplicate {} definition for {}. ({})",
            klass->loader->description(), class_kind_name(klass), klass->external_name(),
            describe_location(earlier, true));
}

// Throws what the definition would throw, but leaves only garbage behind.
void try_out(const ClassDefinition& definition) {
  const MemoryTagScope tag(MemoryTag::Class);
  LoaderData* loader = definition.loader;
  Cohort& cohort = new_lone_cohort();
  PinnedClasses pinned;
  pinned.add(&cohort);
  Klass& klass = read_class(definition, cohort);
  const std::string_view package_name = package_of(klass.name->view());
  Package new_package{cohort.intern(package_name), vm().modules->unnamed_module(loader)};
  Package* known_package = vm().modules->find_package(loader, package_name);
  klass.package = known_package != nullptr ? known_package : &new_package;
  check_hierarchy(klass);
  // To the boot loader, an earlier class is only the winner of a race.
  if (loader->is_boot()) return;
  if (const Klass* earlier = loader->find(klass.name)) throw_duplicate(&klass, earlier);
  vm().classes->constraints.check_definition(&klass);
}

// What a failed definition has put in its loader's cohort stays as long as the loader, which may be
// for good. A trial avoids that, but parses the class twice. So trials begin only when a program
// has shown that its definitions fail, and the waste ends there.
Klass* define_in_loader(const ClassDefinition& definition, FunctionRef<Klass*()> define) {
  constexpr size_t failures_before_trials = 4;
  std::atomic<size_t>& failures = vm().classes->failed_definitions;
  if (failures >= failures_before_trials) try_out(definition);
  try {
    return define();
  } catch (const JavaException&) {
    failures++;
    throw;
  }
}

Klass* build_and_record(const ClassDefinition& definition, Cohort& cohort) {
  Klass* klass = build_class(definition, cohort);
  if (klass->is_hidden) return klass;
  const Klass* earlier = vm().classes->constraints.record(klass->loader, klass);
  if (earlier != klass) throw_duplicate(klass, earlier);
  return klass;
}

std::atomic<int64_t> total_definition_time = 0;

// Defining a class may define its supertypes, whose time is then part of its own.
class DefinitionTimer {
 public:
  DefinitionTimer() { depth_++; }
  ~DefinitionTimer() {
    if (--depth_ == 0) total_definition_time += elapsed();
  }
  int64_t elapsed() const { return clock::now() - start_; }

 private:
  static inline thread_local int depth_ = 0;
  int64_t start_ = clock::now();
};

void announce(Klass* klass, std::string_view source, size_t file_size, int64_t duration) {
  publish_class(klass);
  CORTADO_POST(ClassLoad, .name = klass->external_name(), .source = source, .file_size = file_size,
               .klass = klass, .duration = duration);
}

// `more` has no repeats, so only the entries that were there before need searching.
void add_interfaces(std::vector<ItableEntry>& itable, std::span<const ItableEntry> more) {
  const size_t earlier = itable.size();
  for (const ItableEntry& entry : more) {
    const std::span known = std::span(itable).first(earlier);
    if (std::ranges::find(known, entry.interface, &ItableEntry::interface) == known.end()) {
      itable.push_back({entry.interface});
    }
  }
}

}  // namespace

void set_supertypes(Klass& klass, Klass* super, std::span<Klass* const> interfaces) {
  klass.super = super;
  klass.interfaces = cohort_of(&klass).arena.copy(interfaces);

  if (super != nullptr) std::ranges::copy(super->display, klass.display);
  const int depth = super == nullptr ? 0 : super->depth + 1;
  if (!klass.is_interface() && !klass.is_array() && depth < Klass::display_size) {
    klass.depth = depth;
    klass.display[depth] = &klass;
  }

  // The itable is searched in order, so the likeliest come first: those that the class names.
  std::vector<ItableEntry> itable;
  for (Klass* interface : interfaces) {
    const ItableEntry named[] = {{interface}};
    add_interfaces(itable, named);
  }
  for (const Klass* interface : interfaces) add_interfaces(itable, interface->itable);
  if (super != nullptr) add_interfaces(itable, super->itable);
  klass.itable = cohort_of(&klass).arena.copy(itable);
}

Klass* define_boot_class(std::string_view name) {
  if (!is_class_name(name)) return nullptr;
  LoaderData* loader = LoaderData::boot();
  const DefinitionTimer timer;
  const Symbol* module = vm().modules->boot_module_of(package_of(name));
  // A file of -Xbootclasspath/a may be faulty, so it is not read straight into the loader's arena.
  MetadataArena scratch(*vm().metaspace, Lifespan::Mortal);
  const auto file =
      vm().classes->boot_path->read(module, name, module != nullptr ? loader->arena : scratch);
  if (!file) return nullptr;

  const ClassDefinition definition{.class_file = file->bytes,
                                   .loader = loader,
                                   .expected_name = name,
                                   .is_from_image = file->is_from_image,
                                   .parsed = file->parsed};
  const auto build = [&] { return build_class(definition, *loader); };
  if (!file->is_from_image) make_room_for_class(file->bytes.size());
  Klass* klass = file->is_from_image ? build() : define_in_loader(definition, build);
  vm().modules->note_source(klass->package, file->source);
  Klass* winner = vm().classes->constraints.record(loader, klass);
  if (winner == klass) announce(klass, file->source, file->bytes.size(), timer.elapsed());
  return winner;
}

int64_t class_definition_time() { return total_definition_time; }

Klass* define_class(const ClassDefinition& definition) {
  const DefinitionTimer timer;
  LoaderData* loader = definition.loader;
  PinnedClasses pinned;
  pinned.add(loader->if_mortal());
  make_room_for_class(definition.class_file.size());
  const bool is_alone = definition.can_die_alone && vm().flags.ClassUnloading;
  Cohort& cohort = is_alone ? new_lone_cohort() : *loader;
  pinned.add(cohort.if_mortal());
  const auto build = [&] { return build_and_record(definition, cohort); };
  Klass* klass =
      is_alone || definition.is_from_image ? build() : define_in_loader(definition, build);
  announce(klass, definition.source, definition.class_file.size(), timer.elapsed());
  if (!klass->is_hidden && !loader->is_boot()) {
    add_class.call(Handle(loader->object()), Handle(klass->mirror()));
  }
  return klass;
}

}  // namespace cortado

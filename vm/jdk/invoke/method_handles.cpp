#include "vm/jdk/invoke/method_handles.hpp"

#include "vm/base/function_ref.hpp"
#include "vm/classfile/bootstrap_specifier.hpp"
#include "vm/classfile/linking/signature.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/boxing.hpp"
#include "vm/jdk/invoke/member_names.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

// The questions that the VM asks the class library.
namespace upcall {
constexpr std::string_view holder = "java/lang/invoke/MethodHandleNatives";
const JdkMethod find_method_type{
    holder, "findMethodHandleType",
    "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;"};
const JdkMethod link_handle_constant{holder, "linkMethodHandleConstant",
                                     "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;"
                                     "Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;"};
const JdkMethod link_method{holder, "linkMethod",
                            "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;"
                            "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
}  // namespace upcall

Object* make_method_type(Klass* caller, std::string_view descriptor) {
  const auto [types, result_type] = load_signature(caller, descriptor);
  const Handle result = result_type->mirror();
  const ArrayHandle parameters = new_array_of(jdk::klass.get(), static_cast<int32_t>(types.size()));
  for (size_t i = 0; i < types.size(); i++) parameters.put(i, types[i]->mirror());
  return upcall::find_method_type.call<Object*>(result, parameters);
}

// A MethodType for a method's descriptor, and a Class for a field's.
Object* make_type(Klass* caller, const Symbol* descriptor) {
  if (descriptor->view().starts_with('(')) return make_method_type(caller, descriptor->view());
  return load_accessible_type(caller, descriptor->view())->mirror();
}

// What every upcall is told about the constant-pool entry that it is to link.
struct Request {
  Request(Klass* caller_klass, NameAndType member)
      : caller(caller_klass->mirror()),
        name(intern_string(member.name->view())),
        type(make_type(caller_klass, member.descriptor)) {}

  Handle caller;
  Handle name;
  Handle type;
};

void check_method_reference_tag(const Klass* caller, int reference, const Klass* holder) {
  const bool names_interface = caller->pool.tag(reference) == ConstantTag::InterfaceMethodref;
  if (names_interface == holder->is_interface()) return;
  const NameAndType member = caller->pool.name_and_type(reference);
  const auto tag_name = [](bool is_interface) {
    return is_interface ? "CONSTANT_InterfaceMethodRef" : "CONSTANT_MethodRef";
  };
  throw_new(errors::incompatible_change,
            "Inconsistent constant pool data in classfile for class {}. "
            "Method '{}' at index {} is {} and should be {}",
            holder->name->view(), method_declaration(holder, member.name, member.descriptor),
            reference, tag_name(names_interface), tag_name(!names_interface));
}

Object* link_method_handle(Klass* caller, int pool_index) {
  const HandleKind kind = caller->pool.handle_kind(pool_index);
  const int reference = caller->pool.handle_member(pool_index);
  const NameAndType member = caller->pool.name_and_type(reference);
  Klass* holder = resolve_class_at(caller, caller->pool.first_link(reference));
  if (!is_field_kind(kind)) {
    // The library resolves it again, but would not fail with the errors that bytecode gets.
    check_method_reference_tag(caller, reference, holder);
    resolve_handle_method(kind, caller, holder, member);
  }
  const Request request(caller, member);
  return upcall::link_handle_constant.call<Object*>(request.caller, static_cast<int32_t>(kind),
                                                    Handle(holder->mirror()), request.name,
                                                    request.type);
}

Object* boxed_constant(Klass* caller, int index) {
  const ConstantPool& pool = caller->pool;
  switch (pool.tag(index)) {
    case ConstantTag::Integer: return box(BasicType::Int, pool.number(index));
    case ConstantTag::Float: return box(BasicType::Float, pool.number(index));
    case ConstantTag::Long: return box(BasicType::Long, pool.number(index));
    case ConstantTag::Double: return box(BasicType::Double, pool.number(index));
    default: return *resolve_constant_at(caller, index);
  }
}

// As the library wants them: null for none, a lone argument as it is, or else an Object[].
Object* resolve_arguments(Klass* caller, const BootstrapSpecifier& specifier) {
  const int count = specifier.argument_count();
  if (count == 0) return nullptr;
  const ArrayHandle arguments = new_array_of(jdk::object.get(), count);
  for (int i = 0; i < count; i++) arguments.put(i, boxed_constant(caller, specifier.argument(i)));
  Object* first = arguments->at(0);
  const bool is_lone = count == 1 && first != nullptr && !first->klass()->is_array();
  return is_lone ? first : arguments.get();
}

// Resolves a Dynamic or InvokeDynamic entry's parts, in the order of JVMS 5.4.3.6, and passes them
// to `link`. An Error goes through as it is; anything else becomes a BootstrapMethodError.
Object* run_bootstrap(Klass* caller, int pool_index,
                      FunctionRef<Object*(const release::Bootstrap&)> link) {
  check_os_stack();  // a dynamic constant may be among its own arguments
  try {
    const BootstrapSpecifier specifier(*caller, pool_index);
    const Handle method = *resolve_constant_at(caller, specifier.method());
    const Request request(caller, caller->pool.name_and_type(pool_index));
    const Handle arguments = resolve_arguments(caller, specifier);
    return link({request.caller, pool_index, method, request.name, request.type, arguments});
  } catch (const JavaException&) {
    if (pending_exception_is("java/lang/Error")) throw;
    const Handle cause = JavaThread::current().take_exception();
    throw_object(
        new_throwable("java/lang/BootstrapMethodError", describe_throwable(cause.get()), cause));
  }
}

// An upcall returns the adapter's MemberName, and leaves the appendix in an array of one.
Array* new_appendix_box() { return new_array_of(jdk::object.get(), 1); }

LinkedCall accept_answer(Klass* caller, const Object* member_name, const Handle& appendix_box) {
  Method* adapter = target_of_member_name(member_name);
  cohort_of(caller).keep_class(adapter->holder);
  initialize_class(adapter->holder);
  Object* appendix = appendix_box->as_array()->at(0);
  return {adapter, appendix == nullptr ? nullptr : cohort_of(caller).keep(appendix)};
}

}  // namespace

LinkedCall link_call_site(Klass* caller, int pool_index) {
  if (const std::optional<LinkedCall> direct = link_directly(caller, pool_index)) return *direct;
  const Handle appendix_box = new_appendix_box();
  const Object* adapter =
      run_bootstrap(caller, pool_index, [&](const release::Bootstrap& bootstrap) {
        return release::link_call_site(bootstrap, appendix_box);
      });
  return accept_answer(caller, adapter, appendix_box);
}

LinkedCall link_polymorphic_call(Klass* caller, int pool_index, Method* declared) {
  const NameAndType member = caller->pool.name_and_type(pool_index);
  if (Method* linker = linker_method(declared, member.descriptor)) return {linker, nullptr};
  if (declared->is_static()) {
    throw_new(errors::unsupported, "{} is not implemented", declared->qualified_name());
  }

  const Request request(caller, member);
  const Handle holder = declared->holder->mirror();
  const Handle appendix_box = new_appendix_box();
  const Object* adapter = upcall::link_method.call<Object*>(
      request.caller, static_cast<int32_t>(HandleKind::InvokeVirtual), holder, request.name,
      request.type, appendix_box);
  return accept_answer(caller, adapter, appendix_box);
}

Object* link_constant(Klass* caller, int pool_index) {
  const ConstantPool& pool = caller->pool;
  switch (pool.tag(pool_index)) {
    case ConstantTag::MethodType:
      return make_method_type(caller, pool.text(pool.first_link(pool_index)));
    case ConstantTag::MethodHandle: return link_method_handle(caller, pool_index);
    default:
      return run_bootstrap(caller, pool_index, [](const release::Bootstrap& bootstrap) {
        return release::link_dynamic_constant(bootstrap);
      });
  }
}

}  // namespace cortado

// The classes, fields and methods of the class library that several parts of the VM use.
#pragma once

#include "vm/runtime/library/jdk_members.hpp"

namespace cortado::jdk {

inline const JdkClass object{"java/lang/Object"};
inline const JdkClass klass{"java/lang/Class"};
inline const JdkClass string{"java/lang/String"};
inline const JdkClass system{"java/lang/System"};
inline const JdkClass throwable{"java/lang/Throwable"};
inline const JdkClass error{"java/lang/Error"};
inline const JdkClass thread{"java/lang/Thread"};
inline const JdkClass cloneable{"java/lang/Cloneable"};
inline const JdkClass serializable{"java/io/Serializable"};
// The superclass of the accessors that reflection generates.
inline const JdkClass magic_accessor{"jdk/internal/reflect/MagicAccessorImpl"};

inline const JdkField<Object*> class_module{"java/lang/Class", "module"};
inline const JdkField<Object*> class_loader_of_class{"java/lang/Class", "classLoader"};
inline const JdkField<Object*> loader_parent{"java/lang/ClassLoader", "parent"};
inline const JdkField<Object*> loader_name{"java/lang/ClassLoader", "name"};
inline const JdkField<Object*> module_name{"java/lang/Module", "name"};
inline const JdkField<Object*> module_loader{"java/lang/Module", "loader"};
inline const JdkField<Array*> throwable_backtrace{"java/lang/Throwable", "backtrace"};
inline const JdkField<int32_t> throwable_depth{"java/lang/Throwable", "depth"};
inline const JdkField<Object*> throwable_message{"java/lang/Throwable", "detailMessage"};
inline const JdkField<Object*> throwable_cause{"java/lang/Throwable", "cause"};
inline const JdkField<Object*> throwable_stack_trace{"java/lang/Throwable", "stackTrace"};

inline const JdkMethod system_class_loader{"java/lang/ClassLoader", "getSystemClassLoader",
                                           "()Ljava/lang/ClassLoader;"};

// Fields that the VM adds for its own use. A uint32_t is a narrow pointer to metadata.
struct InjectedField {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor;
};

inline constexpr InjectedField injected_fields[] = {
    {"java/lang/Class", "vm_protection_domain", "Ljava/lang/Object;"},
    {"java/lang/Class", "vm_signers", "Ljava/lang/Object;"},
    {"java/lang/ClassLoader", "vm_loader_data", "J"},
    {"java/lang/Module", "vm_module", "J"},
    {"java/lang/invoke/MemberName", "vm_member", "I"},
    {"java/lang/invoke/ResolvedMethodName", "vm_method", "I"},
    {"java/lang/Thread$FieldHolder", "vm_scoped_value_cache", "Ljava/lang/Object;"},
};

inline const JdkField<Object*> class_protection_domain{"java/lang/Class", "vm_protection_domain"};
inline const JdkField<Object*> class_signers{"java/lang/Class", "vm_signers"};
inline const JdkField<int64_t> loader_data{"java/lang/ClassLoader", "vm_loader_data"};
inline const JdkField<int64_t> module_data{"java/lang/Module", "vm_module"};
// The Method or Field that a resolved MemberName stands for.
inline const JdkField<uint32_t> member_name_target{"java/lang/invoke/MemberName", "vm_member"};

}  // namespace cortado::jdk

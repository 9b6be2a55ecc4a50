// Notifications: that a collection has ended, and that a pool's use has crossed a threshold.
//
// A listener is Java code, and a collection ends at a safepoint, where none can run. So the news
// waits in a queue, and a thread of its own calls the beans. That thread starts when a program
// first asks for a notification, and until then all this costs nothing.
//
//   collector --event--> queue --> "Notification Thread" --> the bean --> its listeners
#include <deque>
#include <map>

#include "services/management/management.hpp"
#include "vm/base/events.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::management {
namespace {

constexpr std::string_view collector_bean = "com/sun/management/internal/GarbageCollectorExtImpl";
const JdkMethod builder_of{collector_bean, "getGcInfoBuilder",
                           "()Lcom/sun/management/internal/GcInfoBuilder;"};
const JdkMethod notify_of_collection{
    collector_bean, "createGCNotification",
    "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V"};
const JdkMethod info_constructor{
    "com/sun/management/GcInfo", "<init>",
    "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
    "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V"};
const JdkMethod box_int{"java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;"};
const JdkClass usage_class{"java/lang/management/MemoryUsage"};
const JdkMethod trigger_sensor{"sun/management/Sensor", "trigger",
                               "(ILjava/lang/management/MemoryUsage;)V"};
const JdkMethod clear_sensor{"sun/management/Sensor", "clear", "()V"};

// The library sets an upper and a lower threshold of each kind, always to the same value.
enum ThresholdCode : jint { Usage = 901, UsageAfterCollection = 903 };

struct EndedCollection {
  CollectorReport report;
  GcCause cause;
  bool is_young;
};

// The VM's side of a sun.management.Sensor. It is on while the use is at or above its threshold.
struct Sensor {
  Object** object = nullptr;
  size_t threshold = 0;  // 0 turns it off
  bool is_on = false;
};

class Notifier final : public EventSink {
 public:
  // Never destroyed: its thread runs until the process ends.
  static Notifier& get() {
    static Notifier& notifier = *new Notifier;
    return notifier;
  }

  // A collector's bean is kept for good, as the library keeps it too.
  void listen_to(const std::string& collector, Object* bean, bool is_wanted) {
    {
      const MutexLock lock(mutex_);
      Listened& listened = collectors_[collector];
      if (listened.bean == nullptr) listened.bean = vm().strong_roots->add(bean);
      listened.is_wanted = is_wanted;
    }
    start();
  }

  void set_sensor(const std::string& pool, jint code, Object* object) {
    const MutexLock lock(mutex_);
    Sensor& sensor = sensors_[{pool, code}];
    if (sensor.object != nullptr) vm().strong_roots->remove(sensor.object);
    sensor.object = vm().strong_roots->add(object);
  }

  void set_threshold(const std::string& pool, jint code, size_t threshold) {
    {
      const MutexLock lock(mutex_);
      sensors_[{pool, code}].threshold = threshold;
    }
    // Between collections a pool grows only when a thread takes more memory, or defines a class.
    if (code == Usage) {
      subscribe(EventId::AllocationInNewTlab);
      subscribe(EventId::AllocationOutsideTlab);
      subscribe(EventId::ClassLoad);
    }
    start();
    wake();
  }

  void receive(const PostedEvent& event) override {
    if (const auto* counted = event.as<event::CollectionPauses>()) {
      const MemoryTagScope tag(MemoryTag::Serviceability);
      const MutexLock lock(mutex_);
      if (ended_.size() == most_waiting) ended_.pop_front();
      ended_.push_back({*counted->report, counted->reason, counted->is_young});
    }
    wake();
  }

 private:
  // A listener that never returns must not make the queue grow for ever.
  static constexpr size_t most_waiting = 1024;

  struct Listened {
    Object** bean = nullptr;
    bool is_wanted = false;
  };

  void start() {
    subscribe(EventId::CollectionPauses);
    if (has_thread_.exchange(true)) return;
    try {
      start_service_thread("Notification Thread", [] { get().run(); });
    } catch (const JavaException&) {
      has_thread_ = false;
      throw;
    }
  }

  void wake() {
    has_news_ = true;
    if (const JavaThread* thread = thread_) thread->wake();
  }

  void run() {
    JavaThread& self = JavaThread::current();
    thread_ = &self;
    while (true) {
      self.block_until([this] { return has_news_.exchange(false); }, clock::forever);
      while (const std::optional<EndedCollection> ended = take_ended()) {
        attempt([&] { check_pools_after(*ended); });
        attempt([&] { tell_listeners(*ended); });
      }
      attempt([&] {
        for (const MemoryPoolReport& pool : all_pools()) check(pool.name, Usage, pool.now);
      });
    }
  }

  // A listener may throw, and the heap may be full. The next piece of news is still worth a try.
  static void attempt(FunctionRef<void()> step) {
    catch_as_pending(step, [] { JavaThread::current().take_exception(); });
  }

  std::optional<EndedCollection> take_ended() {
    const MutexLock lock(mutex_);
    if (ended_.empty()) return std::nullopt;
    EndedCollection first = std::move(ended_.front());
    ended_.pop_front();
    return first;
  }

  void check_pools_after(const EndedCollection& ended) {
    const std::vector<MemoryPoolReport> pools = vm().heap->pools();
    for (size_t i = 0; i < pools.size(); i++) {
      // The use may have crossed the threshold just before the collection brought it back.
      check(pools[i].name, Usage, ended.report.last_before[i]);
      check(pools[i].name, Usage, ended.report.last_after[i]);
      const bool was_collected = !ended.is_young || i + 1 < pools.size();
      if (was_collected) check(pools[i].name, UsageAfterCollection, ended.report.last_after[i]);
    }
  }

  // A threshold of use fires when it is crossed, and the other kind after every collection.
  void check(std::string_view pool, ThresholdCode code, const MemoryUsage& usage) {
    Handle object;
    bool is_on = false;
    {
      const MutexLock lock(mutex_);
      const auto found = sensors_.find({std::string(pool), code});
      if (found == sensors_.end() || found->second.object == nullptr) return;
      Sensor& sensor = found->second;
      is_on = sensor.threshold != 0 && usage.used >= sensor.threshold;
      const bool has_changed = std::exchange(sensor.is_on, is_on) != is_on;
      if (!has_changed && !(is_on && code == UsageAfterCollection)) return;
      object = *sensor.object;
    }
    is_on ? trigger_sensor.call(object, int32_t{1}, Handle(new_usage(usage)))
          : clear_sensor.call(object);
  }

  Object* bean_to_tell(std::string_view collector) {
    const MutexLock lock(mutex_);
    const auto found = collectors_.find(std::string(collector));
    return found != collectors_.end() && found->second.is_wanted ? *found->second.bean : nullptr;
  }

  static Array* new_usages(const std::vector<MemoryUsage>& usages) {
    const ArrayHandle array =
        new_array_of(usage_class.get(), static_cast<int32_t>(all_pools().size()));
    fill_usages(array, usages);
    return array.get();
  }

  void tell_listeners(const EndedCollection& ended) {
    const CollectorReport& report = ended.report;
    const Handle bean = bean_to_tell(report.name);
    if (!bean) return;
    const Handle builder = builder_of.call<Object*>(bean);
    const Handle before = new_usages(report.last_before);
    const Handle after = new_usages(report.last_after);
    const ArrayHandle extras = new_array_of(jdk::object.get(), collector_extra_count);
    extras.put(0, box_int.call<Object*>(collector_thread_count));
    const Handle info =
        info_constructor.construct(builder, report.collections, report.last_start / nanos_per_milli,
                                   report.last_end / nanos_per_milli, before, after, extras);
    const Handle name = new_string(report.name);
    const Handle action = new_string(ended.is_young ? "end of minor GC" : "end of major GC");
    const Handle cause = new_string(name_of(ended.cause));
    const int64_t time = clock::wall_time() - (clock::uptime() - report.last_end);
    notify_of_collection.call(bean, time / nanos_per_milli, name, action, cause, info);
  }

  std::atomic<bool> has_thread_ = false;
  std::atomic<JavaThread*> thread_ = nullptr;
  std::atomic<bool> has_news_ = false;

  Mutex mutex_;  // for the three below
  std::deque<EndedCollection> ended_;
  std::map<std::string, Listened> collectors_;
  std::map<std::pair<std::string, jint>, Sensor> sensors_;  // by pool and ThresholdCode
};

}  // namespace

void enable_collection_notifications(jobject collector, jboolean is_wanted) {
  const std::string name = name_of_manager(collector);
  Notifier::get().listen_to(name, resolve(collector), is_wanted != JNI_FALSE);
}

void set_pool_sensor(jobject pool, jint code, jobject sensor) {
  Notifier::get().set_sensor(name_of_pool(pool), code, require_non_null(resolve(sensor)));
}

// The library does not read the result.
jlong set_pool_threshold(jobject pool, jint code, jlong threshold) {
  if (code == Usage || code == UsageAfterCollection) {
    Notifier::get().set_threshold(name_of_pool(pool), code, threshold);
  }
  return 0;
}

}  // namespace cortado::management

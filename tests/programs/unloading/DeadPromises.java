// A loader constraint binds a live loader only for as long as the other party lives.
// skip none: it needs a collection
public class DeadPromises {
    public static class Message {}

    public static class Host {
        public static void accept(Message message) {}
    }

    public static class Guest {
        static {
            Host.accept(null);
            new Message();
        }
    }

    static class Loader extends ClassLoader {
        final Loader host;

        Loader(Loader host) {
            super(null);
            this.host = host;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (host != null && name.endsWith("Host")) return host.loadClass(name);
            try (var in = DeadPromises.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    static String load(String name, Loader loader) throws Exception {
        try {
            Class.forName("DeadPromises$" + name, true, loader);
            return "loaded";
        } catch (LinkageError e) {
            return "refused";
        }
    }

    static Loader guest;

    public static void main(String[] args) throws Exception {
        Loader host = new Loader(null);
        System.out.println(load("Guest", guest = new Loader(host))); // expect: loaded
        System.gc();
        System.out.println(load("Guest", new Loader(host))); // expect: refused
        guest = null;
        System.gc();
        System.out.println(load("Guest", new Loader(host))); // expect: loaded
        System.gc();
        System.out.println(load("Message", host)); // expect: loaded
    }
}

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Runs a Java solution once per case in one JVM; see protocol.h. A new class loader gives each case
 * fresh static fields. System.exit leaves its thread waiting for good, since nothing else skips a finally block.
 *
 * <pre>
 * CaseServer prepare FOLDER                  writes FOLDER/main-class
 * CaseServer serve FOLDER REQUESTS REPLIES
 * </pre>
 */
public final class CaseServer {
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(ClassLoader.getPlatformClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Exit.class.getName())) return Exit.class;
            byte[] code = classes.get(name);
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    /** What a solution's classes call in place of System. */
    public static final class Exit {
        private static final int MOST_LEFT = 256;
        private static final Set<Thread> left = ConcurrentHashMap.newKeySet();
        private static volatile int code;
        private static volatile boolean mustEnd;

        /** Another thread that could go on would disturb the next case, so then the JVM really ends. */
                public static void exit(int status) {
            List<Thread> others = threadsOfTheCase();
            if (mustEnd || others.stream().anyMatch(other -> other.getState() != Thread.State.WAITING)
                    || left.size() > MOST_LEFT || holdsMuchMemory())
                System.exit(status);
            code = status & 0xFF;
            left.addAll(others);
            left.add(Thread.currentThread());
            SERVER.interrupt();
            for (;; Thread.interrupted()) LockSupport.park();
        }

private static boolean holdsMuchMemory() {
            Runtime runtime = Runtime.getRuntime();
            if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 4) System.gc();
            return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 4;
        }

        private static List<Thread> threadsOfTheCase() {
            Thread[] all = new Thread[Thread.activeCount() + 8];
            List<Thread> others = new ArrayList<>(Arrays.asList(all).subList(0, Thread.enumerate(all)));
            others.removeIf(each -> each == SERVER || each == Thread.currentThread() || left.contains(each));
            return others;
        }
    }

    private static final Thread SERVER = Thread.currentThread();

    /** Points the class file's reference to System.exit at Exit, which joins its constant pool. */
    private static byte[] withOwnExit(byte[] code) {
        final int text = 1, type = 7, method = 10;
        final int[] sizes = {0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3}; // of a constant, by its tag
        ByteBuffer in = ByteBuffer.wrap(code.clone());
        int count = in.getChar(8), end = 10;
        int[] at = new int[count];
        for (int i = 1; i < count; i++) {
            int tag = in.get(at[i] = end);
            if (tag == 5 || tag == 6) i++; // a long or a double takes two places
            end += tag == text ? 3 + in.getChar(end + 1) : sizes[tag];
        }
        IntFunction<String> nameAt = index -> {
            int start = at[in.getChar(at[index] + 1)];
            return new String(code, start + 3, in.getChar(start + 1), StandardCharsets.ISO_8859_1);
        };
        for (int start : at)
            if (start > 0 && in.get(start) == method && nameAt.apply(in.getChar(start + 1)).equals("java/lang/System")
                    && nameAt.apply(in.getChar(start + 3)).equals("exit"))
                in.putChar(start + 1, (char) (count + 1));
        if (count + 2 > Character.MAX_VALUE) return code;
        byte[] name = Exit.class.getName().getBytes(StandardCharsets.ISO_8859_1);
        return ByteBuffer.allocate(code.length + name.length + 6).put(in.putChar(8, (char) (count + 2)).array(), 0, end)
                .put((byte) text).putChar((char) name.length).put(name).put((byte) type).putChar((char) count)
                .put(code, end, code.length - end).array();
    }

    private static Map<String, byte[]> readClasses(Path folder) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        if (!Files.isDirectory(folder)) return classes;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : (Iterable<Path>) files.filter(Files::isRegularFile)::iterator) {
                String name = folder.relativize(file).toString().replaceAll("\\.class$", "");
                classes.put(name.replace('/', '.'), withOwnExit(Files.readAllBytes(file)));
            }
        }
        return classes;
    }

    /** Prefers the class of the one source in the folder, and then the names that judges ask for. */
    private static int rank(Path folder, String name) {
        String simple = name.substring(name.lastIndexOf('.') + 1);
        if (Files.exists(folder.resolve(simple + ".java"))) return 3;
        return simple.matches("Main|Solution") ? 2 : 1;
    }

    /** The method that the JVM would start, or null. From 25 on it needs no static and no arguments. */
    private static Method mainOf(Class<?> type) {
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            boolean takesArguments = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
            boolean canStart = Runtime.version().feature() >= 25
                    ? !Modifier.isPrivate(method.getModifiers()) && (takesArguments || method.getParameterCount() == 0)
                    : takesArguments && Modifier.isStatic(method.getModifiers());
            if (method.getName().equals("main") && canStart && (found == null || takesArguments)) found = method;
        }
        return found;
    }

    private static void start(Method main) throws ReflectiveOperationException {
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private static void prepare(Path folder, Map<String, byte[]> classes) throws Exception {
        Loader loader = new Loader(classes);
        String found = null;
        for (String name : classes.keySet())
            if (mainOf(loader.loadClass(name)) != null && (found == null || rank(folder, name) > rank(folder, found)))
                found = name;
        if (found == null) {
            System.err.println("error: no class has a static main method");
            System.exit(1);
        }
        Files.writeString(folder.resolve("main-class"), found);
    }

    /** Runs main on a thread of its own, and waits for those that it starts, as the JVM would. */
    private static int runCase(Map<String, byte[]> classes, String mainClass) throws Exception {
        Method main = mainOf(new Loader(classes).loadClass(mainClass));
                        int[] exitCode = {0};
        Thread first = new Thread(() -> {
            try {
                start(main);
            } catch (ReflectiveOperationException | ExceptionInInitializerError thrown) {
                (thrown.getCause() == null ? thrown : thrown.getCause()).printStackTrace();
                exitCode[0] = 1;
            }
        });
        Exit.code = -1;
        first.start();
        try {
            first.join();
            for (List<Thread> others; !(others = awaitedThreads()).isEmpty(); ) others.get(0).join();
        while (Exit.code >= 0) Thread.sleep(1); // until the interrupt that is on its way
        } catch (InterruptedException byExit) {
            return Exit.code;
        }
        return exitCode[0];
    }

    private static List<Thread> awaitedThreads() {
        List<Thread> others = Exit.threadsOfTheCase();
        others.removeIf(Thread::isDaemon);
        return others;
    }

private static void serve(Map<String, byte[]> classes, String mainClass, InputStream requests,
            OutputStream replies) throws Exception {
        PrintStream errors = System.err;
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        // A hook runs only when the JVM ends. A class that calls a method has its name in it.
        boolean hasHooks = Exit.mustEnd = classes.values().stream()
                .anyMatch(bytes -> new String(bytes, StandardCharsets.ISO_8859_1).contains("addShutdownHook"));
        for (int exitCode = 0;;) {
            replies.write(ByteBuffer.allocate(4).order(ByteOrder.nativeOrder()).putInt(exitCode << 8).array());
            if (requests.read() < 0) return;
            // System.out as the JVM makes it. Its file is closed and the stream is not, since the
            // JVM does not flush it at the end either.
            try (InputStream in = new BufferedInputStream(new FileInputStream("/dev/stdin"));
                 OutputStream out = new FileOutputStream("/dev/stdout", true)) {
                System.setIn(in);
                System.setOut(new PrintStream(new BufferedOutputStream(out, 128), true));
                System.setErr(errors);
                System.setProperties((Properties) properties.clone());
                Locale.setDefault(locale);
                exitCode = runCase(classes, mainClass);
                if (hasHooks) System.exit(exitCode);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        Map<String, byte[]> classes = readClasses(folder.resolve("classes"));
        if (arguments[0].equals("prepare")) prepare(folder, classes);
        else serve(classes, Files.readString(folder.resolve("main-class")),
                new FileInputStream("/dev/fd/" + arguments[2]), new FileOutputStream("/dev/fd/" + arguments[3]));
    }
}

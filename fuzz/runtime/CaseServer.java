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
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a Java solution once per case in one JVM; see protocol.h. A new class loader gives each case
 * fresh static fields. System.exit really ends the JVM, since nothing else skips a finally block.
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
            byte[] code = classes.get(name);
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    private static Map<String, byte[]> readClasses(Path folder) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        if (!Files.isDirectory(folder)) return classes;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : (Iterable<Path>) files.filter(Files::isRegularFile)::iterator) {
                String name = folder.relativize(file).toString().replaceAll("\\.class$", "");
                classes.put(name.replace('/', '.'), Files.readAllBytes(file));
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
        first.start();
        first.join();
        for (boolean waited = true; waited; ) {
            waited = false;
            Thread[] threads = new Thread[Thread.activeCount() + 1];
            for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
                if (threads[i] == Thread.currentThread() || threads[i].isDaemon()) continue;
                threads[i].join();
                waited = true;
            }
        }
        return exitCode[0];
    }

    private static void serve(Map<String, byte[]> classes, String mainClass, InputStream requests,
            OutputStream replies) throws Exception {
        PrintStream errors = System.err;
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        // A hook runs only when the JVM ends. A class that calls a method has its name in it.
        boolean hasHooks = classes.values().stream()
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

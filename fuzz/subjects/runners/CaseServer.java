import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a Java solution once per case in one JVM. A new class loader gives each case fresh static
 * fields. protocol.h describes the protocol.
 */
public final class CaseServer {
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    private static volatile int exitCode;

    /** Stands in for System.exit in the solution's classes. */
    public static void exit(int code) {
        exitCode = code;
        throw new Exit();
    }

    /** Points the constant that names System.exit at this class, by adding two constants. */
    private static byte[] redirectExit(byte[] code) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(code);
        int count = bytes.getChar(8);
        int[] start = new int[count];
        Map<Integer, String> strings = new HashMap<>();
        int end = 10;
        for (int i = 1; i < count; i++) {
            start[i] = end;
            int tag = code[end];
            if (tag == 1) {
                int size = bytes.getChar(end + 1);
                strings.put(i, new String(code, end + 3, size, StandardCharsets.ISO_8859_1));
                end += 3 + size;
            } else if (tag == 5 || tag == 6) { // a long or a double takes two places
                end += 9;
                i++;
            } else {
                end += tag == 15 ? 4 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
            }
        }
        for (int at : start) {
            if (at == 0 || code[at] != 10) continue; // only method references matter
            String owner = strings.get((int) bytes.getChar(start[bytes.getChar(at + 1)] + 1));
            String method = strings.get((int) bytes.getChar(start[bytes.getChar(at + 3)] + 1));
            if (owner.equals("java/lang/System") && method.equals("exit"))
                bytes.putChar(at + 1, (char) (count + 1));
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(code, 0, end);
        out.writeByte(1);
        out.writeUTF("CaseServer");
        out.writeByte(7);
        out.writeShort(count);
        out.write(code, end, code.length - end);
        return patched.toByteArray();
    }

    private static Map<String, byte[]> readClasses(Path folder) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        if (!Files.isDirectory(folder)) return classes;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : (Iterable<Path>) files.filter(Files::isRegularFile)::iterator) {
                String name = folder.relativize(file).toString().replaceAll("\\.class$", "");
                classes.put(name.replace('/', '.'), redirectExit(Files.readAllBytes(file)));
            }
        }
        return classes;
    }

    /** Writes down the class that has a main, preferring the names that judges ask for. */
    private static void prepare(Map<String, byte[]> classes) throws Exception {
        Loader loader = new Loader(classes);
        String found = null;
        for (String name : classes.keySet())
            for (Method method : loader.loadClass(name).getDeclaredMethods())
                if (method.getName().equals("main") && Modifier.isStatic(method.getModifiers())
                        && (found == null || name.matches("(.*\\.)?(Main|Solution)")))
                    found = name;
        if (found == null) {
            System.err.println("error: no class has a static main method");
            System.exit(1);
        }
        Files.writeString(Path.of("main-class"), found);
    }

    private static void report(Throwable thrown, PrintStream errors) {
        if (thrown instanceof Exit) return;
        thrown.printStackTrace(errors);
        exitCode = 1;
    }

    /** Runs main on a thread of its own, and waits for those that it starts, as the JVM would. */
    private static void runCase(Map<String, byte[]> classes, String mainClass, PrintStream errors)
            throws Exception {
        Method main = new Loader(classes).loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        Thread first = new Thread(() -> {
            try {
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
                report(wrapped.getCause(), errors);
            } catch (IllegalAccessException refused) {
                report(refused, errors);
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
    }

    private static void serve(Map<String, byte[]> classes, String mainClass, String requestDescriptor,
            String replyDescriptor) throws Exception {
        PrintStream errors = System.err;
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> report(thrown, errors));
        try (InputStream requests = new FileInputStream("/dev/fd/" + requestDescriptor);
             OutputStream replies = new FileOutputStream("/dev/fd/" + replyDescriptor)) {
            for (;;) {
                ByteBuffer status = ByteBuffer.allocate(4).order(ByteOrder.nativeOrder());
                replies.write(status.putInt((exitCode & 0xFF) << 8).array());
                if (requests.read() < 0) return;
                exitCode = 0;
                try (InputStream in = new BufferedInputStream(new FileInputStream("/dev/stdin"));
                     PrintStream out = new PrintStream(
                         new BufferedOutputStream(new FileOutputStream("/dev/stdout"), 1 << 16))) {
                    System.setIn(in);
                    System.setOut(out);
                    runCase(classes, mainClass, errors);
                }
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        Map<String, byte[]> classes = readClasses(Path.of(arguments[1]));
        if (arguments[0].equals("prepare")) prepare(classes);
        else serve(classes, arguments[2], arguments[3], arguments[4]);
    }
}

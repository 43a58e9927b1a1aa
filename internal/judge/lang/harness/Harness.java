package solvebench;

import com.sun.management.ThreadMXBean;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;

/** The harness for Java. Its arguments are the file, the stack size, the class, the method's names and its shape. */
public final class Harness {
    /** A build that counts adds one in every call of a method and every turn of a loop. */
    public static long steps;
    private static final boolean COUNTS = Boolean.getBoolean("solvebench.count");

    private final BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    private final FileOutputStream replies = new FileOutputStream(FileDescriptor.out);
    private final PrintStream prints = new PrintStream(new BufferedOutputStream(replies, 1 << 16) {
        @Override
        public void close() throws IOException {
            flush(); // and no more, since the replies go the same way
        }
    }, false, "UTF-8");
    private final String tag = System.getenv("SOLVEBENCH_TAG");
    private final String file;
    private final String shape;
    /** These make an instance: an inner class needs one of the class around it first. */
    private final Deque<Constructor<?>> constructors = new ArrayDeque<>();
    private Method method;

    private Harness(String file, String shape) throws IOException {
        this.file = file;
        this.shape = shape;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(prints);
        Runtime.getRuntime().addShutdownHook(new Thread(prints::flush));
    }

    public static void main(String[] args) throws IOException {
        Harness harness = new Harness(args[0], args[4]);
        new Thread(null, () -> harness.run(args[2], args[3]), "solution", Long.parseLong(args[1])).start();
    }

    private void run(String className, String names) {
        try {
            if (find(Class.forName(className), names)) {
                reply("ready");
                for (String request; (request = requests.readLine()) != null; ) {
                    answer(request.split(" "));
                }
            } else {
                reply("missing");
            }
        } catch (ClassNotFoundException | NoSuchMethodException missing) {
            reply("missing");
        } catch (Throwable error) {
            reply(failure(error));
        }
        Runtime.getRuntime().halt(0);
    }

    private boolean find(Class<?> owner, String names) throws ReflectiveOperationException {
        Class<?>[] parameters = new Class<?>[shape.length()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = shape.charAt(i) == 'r' ? int[].class : int.class;
        }
        for (String name : names.split(",")) {
            try {
                method = owner.getDeclaredMethod(name, parameters);
            } catch (NoSuchMethodException missing) {
                continue;
            }
            method.setAccessible(true);
            for (Class<?> needed = Modifier.isStatic(method.getModifiers()) ? null : owner; needed != null; ) {
                Class<?> outer = Modifier.isStatic(needed.getModifiers()) ? null : needed.getDeclaringClass();
                constructors.push(outer == null ? needed.getDeclaredConstructor() : needed.getDeclaredConstructor(outer));
                constructors.peek().setAccessible(true);
                needed = outer;
            }
            return true;
        }
        return false;
    }

    private Object newInstance() throws ReflectiveOperationException {
        Object instance = null;
        for (Constructor<?> constructor : constructors) {
            instance = instance == null ? constructor.newInstance() : constructor.newInstance(instance);
        }
        return instance;
    }

    private Object[] argumentsOf(String[] fields) {
        Object[] arguments = new Object[shape.length()];
        int end = fields.length;
        for (int i = arguments.length - 1; i >= 0; i--) {
            if (shape.charAt(i) == 'n') {
                arguments[i] = Integer.valueOf(fields[--end]);
                continue;
            }
            int[] row = new int[end - 1];
            for (int at = 0; at < row.length; at++) {
                row[at] = Integer.parseInt(fields[at + 1]);
            }
            arguments[i] = row;
        }
        return arguments;
    }

    private void answer(String[] fields) throws ReflectiveOperationException {
        Object[] original = argumentsOf(fields);
        Object[][] copies = new Object[Integer.parseInt(fields[0])][];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = original.clone();
            if (original[0] instanceof int[]) {
                copies[i][0] = ((int[]) original[0]).clone();
            }
        }
        Object answer = null;
        steps = 0;
        long allocated = COUNTS ? allocatedBytes() : 0;
        long start = System.nanoTime();
        for (Object[] arguments : copies) {
            answer = method.invoke(newInstance(), arguments);
        }
        long spent = COUNTS ? steps : System.nanoTime() - start;
        String bytes = COUNTS ? "," + (allocatedBytes() - allocated) : "";
        reply("answer " + copies.length + " " + spent + bytes + " " + answer);
    }

    @SuppressWarnings("deprecation")
    private static long allocatedBytes() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return threads.getThreadAllocatedBytes(Thread.currentThread().getId());
    }

    private String failure(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        int line = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (line <= 0 && file.equals(frame.getFileName())) {
                line = frame.getLineNumber();
            }
        }
        return (error instanceof OutOfMemoryError ? "memory " : "crash ") + Math.max(line, 0) + " 0 " + error;
    }

    private void reply(String text) {
        prints.flush();
        try {
            replies.write(("\n" + tag + " " + text.replace("\n", "\\n").replace("\r", "\\r") + "\n").getBytes("UTF-8"));
        } catch (IOException judgeHasGone) {
            Runtime.getRuntime().halt(1);
        }
    }
}

package solvebench;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** The harness for Java. Its arguments are the file, the stack size, the method's names, its shape and its signature. */
public final class Harness {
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
    private final boolean row;
    private Constructor<?> constructor;
    private Method method;

    private Harness(String file, boolean row) throws IOException {
        this.file = file;
        this.row = row;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(prints);
        Runtime.getRuntime().addShutdownHook(new Thread(prints::flush));
    }

    public static void main(String[] args) throws IOException {
        Harness harness = new Harness(args[0], args[3].equals("row"));
        new Thread(null, () -> harness.run(args[2], args[3], args[4]), "solution", Long.parseLong(args[1])).start();
    }

    private void run(String names, String shape, String signature) {
        try {
            if (find(names, shape)) {
                reply("ready");
                for (String request; (request = requests.readLine()) != null; ) {
                    answer(request.split(" "));
                }
            } else {
                reply("unusable 0 0 " + signature);
            }
        } catch (Throwable error) {
            reply(failure(error));
        }
        Runtime.getRuntime().halt(0);
    }

    private boolean find(String names, String shape) throws ReflectiveOperationException {
        Class<?>[] parameters = new Class<?>[row ? 1 : Integer.parseInt(shape)];
        Arrays.fill(parameters, row ? int[].class : int.class);
        for (String name : names.split(",")) {
            try {
                method = Class.forName("Solution").getDeclaredMethod(name, parameters);
            } catch (ClassNotFoundException | NoSuchMethodException missing) {
                continue;
            }
            method.setAccessible(true);
            if (!Modifier.isStatic(method.getModifiers())) {
                constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
            }
            return true;
        }
        return false;
    }

    private void answer(String[] fields) throws ReflectiveOperationException {
        int[] numbers = new int[fields.length - 1];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Integer.parseInt(fields[i + 1]);
        }
        Object[][] copies = new Object[Integer.parseInt(fields[0])][];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = row ? new Object[] {numbers.clone()} : Arrays.stream(numbers).boxed().toArray();
        }
        Object answer = null;
        long start = System.nanoTime();
        for (Object[] arguments : copies) {
            answer = method.invoke(constructor == null ? null : constructor.newInstance(), arguments);
        }
        long elapsed = System.nanoTime() - start;
        reply("answer " + copies.length + " " + elapsed + " " + answer);
    }

    private String failure(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        int line = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (line <= 0 && file.equals(frame.getFileName())) {
                line = frame.getLineNumber() - 1; // the first line holds the imports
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

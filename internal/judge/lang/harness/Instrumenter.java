import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles a copy of a solution that counts every call of a method and every turn of a loop, since
 * a JDK has no coverage tool. Its arguments are the file and the folder for the copy.
 */
public final class Instrumenter extends TreeScanner<Void, Void> {
    private static final String STEP = "solvebench.Harness.steps++;";

    private final SourcePositions positions;
    private final CompilationUnitTree unit;
    private final TreeMap<Integer, String> insertions = new TreeMap<>();

    private Instrumenter(JavacTask task) throws Exception {
        positions = Trees.instance(task).getSourcePositions();
        unit = task.parse().iterator().next();
    }

    public static void main(String[] args) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        Instrumenter instrumenter = new Instrumenter(
                (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(args[0])));
        instrumenter.scan(instrumenter.unit, null);
        StringBuilder source = new StringBuilder(Files.readString(Path.of(args[0])));
        instrumenter.insertions.descendingMap().forEach((at, text) -> source.insert(at, text));
        Path copy = Files.writeString(Files.createDirectories(Path.of(args[1])).resolve(args[0]), source);
        System.exit(compiler.run(null, null, null,
                "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", args[1], copy.toString()));
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        Tree body = bodyOf(tree);
        if (body != null) {
            insertions.merge((int) positions.getStartPosition(unit, body), "{" + STEP, String::concat);
            insertions.merge((int) positions.getEndPosition(unit, body), "}", String::concat);
        }
        return super.scan(tree, unused);
    }

    /** A constructor is left alone, since its first statement may have to stay first. */
    private static Tree bodyOf(Tree tree) {
        if (tree instanceof MethodTree && ((MethodTree) tree).getReturnType() != null) return ((MethodTree) tree).getBody();
        if (tree instanceof ForLoopTree) return ((ForLoopTree) tree).getStatement();
        if (tree instanceof EnhancedForLoopTree) return ((EnhancedForLoopTree) tree).getStatement();
        if (tree instanceof WhileLoopTree) return ((WhileLoopTree) tree).getStatement();
        if (tree instanceof DoWhileLoopTree) return ((DoWhileLoopTree) tree).getStatement();
        if (tree instanceof LambdaExpressionTree && ((LambdaExpressionTree) tree).getBody() instanceof BlockTree) {
            return ((LambdaExpressionTree) tree).getBody();
        }
        return null;
    }
}

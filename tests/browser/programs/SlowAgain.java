import java.io.File;

// Gets past its loop the first time that it is run, and never again.
public class SlowAgain {
    public static void main(String[] args) throws Exception {
        boolean isFirstRun = new File(args[0]).createNewFile();
        long turns = 0;
        while (!isFirstRun) {
            turns++;
        }
        System.out.println(turns);
    }
}

// Names and output that would run as script if the viewer took them for HTML. </script><!--
public class Markup {
    public static void main(String[] args) throws InterruptedException {
        String markup = "</script><img src=x onerror=alert(1)>{{run}}";
        Thread thread = new Thread(() -> {
            System.out.println(markup);
            System.gc();
        }, markup);
        thread.start();
        thread.join();
    }
}

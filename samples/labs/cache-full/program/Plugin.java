interface Plugin {
    void serve(int[] data);
}

;; Puzzles for Clojure: lazy sequences, persistent maps, protocols, macros, eval and transactions on threads.
(require '[clojure.string :as string])

(defn queens [size]
  (letfn [(safe? [placed column]
            (not-any? true? (map-indexed #(contains? #{0 (inc %1)} (abs (- %2 column))) placed)))
          (extend-all [boards _]
            (for [placed boards, column (range size) :when (safe? placed column)] (cons column placed)))]
    (reduce extend-all [()] (range size))))
(println "queens" (count (queens 7)) (first (queens 8)))

(defn neighbours [[x y]]
  (for [dx [-1 0 1], dy [-1 0 1] :when (not= 0 dx dy)] [(+ x dx) (+ y dy)]))
(defn live [cells]
  (set (for [[cell n] (frequencies (mapcat neighbours cells))
             :when (or (= n 3) (and (= n 2) (cells cell)))]
         cell)))
(println "life" (map count (take-nth 20 (take 121 (iterate live #{[1 0] [2 0] [0 1] [1 1] [1 2]})))))

(defprotocol Shape (area [shape]))
(defrecord Square [side] Shape (area [_] (* side side)))
(defrecord Triangle [base height] Shape (area [_] (/ (* base height) 2)))
(println "area" (transduce (map area) + (mapcat #(vector (->Square (/ 1 %)) (->Triangle % 1/3)) (range 1 40))))

(defmulti derivative #(if (seq? %) (first %) (if (= % 'x) :variable :constant)))
(defmethod derivative :variable [_] 1)
(defmethod derivative :constant [_] 0)
(defmethod derivative '+ [[_ a b]] (list '+ (derivative a) (derivative b)))
(defmethod derivative '* [[_ a b]] (list '+ (list '* (derivative a) b) (list '* a (derivative b))))
(defmacro slope [form] `(fn [~'x] ~(derivative form)))
(println "slopes" (for [n (range 1 30)] ((eval `(slope ~(list '* 'x (list '+ n '(* x x))))) 2)))

(let [accounts (vec (repeatedly 5 #(ref 1000)))
      transfer (fn [n] (dosync (alter (accounts (mod n 5)) - n) (alter (accounts (mod (* n n) 5)) + n)))]
  (run! deref (mapv (fn [part] (future (run! transfer part))) (partition 250 (range 1000))))
  (println "accounts" (string/join " " (map deref accounts))))
(shutdown-agents)

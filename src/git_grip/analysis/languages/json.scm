;;; form
(comment) @comment
(string) @verbatim
(pair) @definition

;;; facts
(pair value: [(string) (number) (true) (false) (null) (array)] @setting)

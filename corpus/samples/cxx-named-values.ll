; ModuleID = 'shapes.cpp'
source_filename = "shapes.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%"class.shapes::Polygon" = type { %"struct.shapes::Shape", double }
%"struct.shapes::Shape" = type { ptr }
%"class.shapes::Polygon.0" = type { %"struct.shapes::Shape", double }

$_ZN6shapes7PolygonILi3EEC2Ed = comdat any

$_ZN6shapes7PolygonILi4EEC2Ed = comdat any

$_ZN6shapes7PolygonILi4EED2Ev = comdat any

$_ZN6shapes7PolygonILi3EED2Ev = comdat any

$_ZN6shapes5ShapeC2Ev = comdat any

$_ZN6shapes7PolygonILi3EED0Ev = comdat any

$_ZNK6shapes7PolygonILi3EE4areaEv = comdat any

$_ZN6shapes5ShapeD2Ev = comdat any

$_ZN6shapes5ShapeD0Ev = comdat any

$_ZN6shapes7PolygonILi4EED0Ev = comdat any

$_ZNK6shapes7PolygonILi4EE4areaEv = comdat any

$_ZTIN6shapes10DegenerateE = comdat any

$_ZTSN6shapes10DegenerateE = comdat any

$_ZTVN6shapes7PolygonILi3EEE = comdat any

$_ZTIN6shapes7PolygonILi3EEE = comdat any

$_ZTSN6shapes7PolygonILi3EEE = comdat any

$_ZTIN6shapes5ShapeE = comdat any

$_ZTSN6shapes5ShapeE = comdat any

$_ZTVN6shapes5ShapeE = comdat any

$_ZTVN6shapes7PolygonILi4EEE = comdat any

$_ZTIN6shapes7PolygonILi4EEE = comdat any

$_ZTSN6shapes7PolygonILi4EEE = comdat any

@_ZTIN6shapes10DegenerateE = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTSN6shapes10DegenerateE }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTSN6shapes10DegenerateE = linkonce_odr dso_local constant [22 x i8] c"N6shapes10DegenerateE\00", comdat, align 1
@_ZTVN6shapes7PolygonILi3EEE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTIN6shapes7PolygonILi3EEE, ptr @_ZN6shapes7PolygonILi3EED2Ev, ptr @_ZN6shapes7PolygonILi3EED0Ev, ptr @_ZNK6shapes7PolygonILi3EE4areaEv] }, comdat, align 8
@_ZTIN6shapes7PolygonILi3EEE = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTSN6shapes7PolygonILi3EEE, ptr @_ZTIN6shapes5ShapeE }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTSN6shapes7PolygonILi3EEE = linkonce_odr dso_local constant [24 x i8] c"N6shapes7PolygonILi3EEE\00", comdat, align 1
@_ZTIN6shapes5ShapeE = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTSN6shapes5ShapeE }, comdat, align 8
@_ZTSN6shapes5ShapeE = linkonce_odr dso_local constant [16 x i8] c"N6shapes5ShapeE\00", comdat, align 1
@_ZTVN6shapes5ShapeE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTIN6shapes5ShapeE, ptr @_ZN6shapes5ShapeD2Ev, ptr @_ZN6shapes5ShapeD0Ev, ptr @__cxa_pure_virtual] }, comdat, align 8
@_ZTVN6shapes7PolygonILi4EEE = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTIN6shapes7PolygonILi4EEE, ptr @_ZN6shapes7PolygonILi4EED2Ev, ptr @_ZN6shapes7PolygonILi4EED0Ev, ptr @_ZNK6shapes7PolygonILi4EE4areaEv] }, comdat, align 8
@_ZTIN6shapes7PolygonILi4EEE = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTSN6shapes7PolygonILi4EEE, ptr @_ZTIN6shapes5ShapeE }, comdat, align 8
@_ZTSN6shapes7PolygonILi4EEE = linkonce_odr dso_local constant [24 x i8] c"N6shapes7PolygonILi4EEE\00", comdat, align 1

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef double @_ZN6shapes10total_areaEd(double noundef %side) #0 personality ptr @__gxx_personality_v0 {
entry:
  %retval = alloca double, align 8
  %side.addr = alloca double, align 8
  %triangle = alloca %"class.shapes::Polygon", align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  %square = alloca %"class.shapes::Polygon.0", align 8
  %all = alloca [2 x ptr], align 16
  %sum = alloca double, align 8
  %__range2 = alloca ptr, align 8
  %__begin2 = alloca ptr, align 8
  %__end2 = alloca ptr, align 8
  %shape = alloca ptr, align 8
  %0 = alloca ptr, align 8
  store double %side, ptr %side.addr, align 8
  %1 = load double, ptr %side.addr, align 8
  invoke void @_ZN6shapes7PolygonILi3EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %triangle, double noundef %1)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %entry
  %2 = load double, ptr %side.addr, align 8
  invoke void @_ZN6shapes7PolygonILi4EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %square, double noundef %2)
          to label %invoke.cont2 unwind label %lpad1

invoke.cont2:                                     ; preds = %invoke.cont
  store ptr %triangle, ptr %all, align 8
  %arrayinit.element = getelementptr inbounds ptr, ptr %all, i64 1
  store ptr %square, ptr %arrayinit.element, align 8
  store double 0.000000e+00, ptr %sum, align 8
  store ptr %all, ptr %__range2, align 8
  %3 = load ptr, ptr %__range2, align 8, !nonnull !5, !align !6
  %arraydecay = getelementptr inbounds [2 x ptr], ptr %3, i64 0, i64 0
  store ptr %arraydecay, ptr %__begin2, align 8
  %4 = load ptr, ptr %__range2, align 8, !nonnull !5, !align !6
  %arraydecay3 = getelementptr inbounds [2 x ptr], ptr %4, i64 0, i64 0
  %add.ptr = getelementptr inbounds ptr, ptr %arraydecay3, i64 2
  store ptr %add.ptr, ptr %__end2, align 8
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %invoke.cont2
  %5 = load ptr, ptr %__begin2, align 8
  %6 = load ptr, ptr %__end2, align 8
  %cmp = icmp ne ptr %5, %6
  br i1 %cmp, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %7 = load ptr, ptr %__begin2, align 8
  %8 = load ptr, ptr %7, align 8
  store ptr %8, ptr %shape, align 8
  %9 = load ptr, ptr %shape, align 8
  %vtable = load ptr, ptr %9, align 8
  %vfn = getelementptr inbounds ptr, ptr %vtable, i64 2
  %10 = load ptr, ptr %vfn, align 8
  %call = invoke noundef double %10(ptr noundef nonnull align 8 dereferenceable(8) %9)
          to label %invoke.cont5 unwind label %lpad4

invoke.cont5:                                     ; preds = %for.body
  %11 = load double, ptr %sum, align 8
  %add = fadd double %11, %call
  store double %add, ptr %sum, align 8
  br label %for.inc

for.inc:                                          ; preds = %invoke.cont5
  %12 = load ptr, ptr %__begin2, align 8
  %incdec.ptr = getelementptr inbounds nuw ptr, ptr %12, i32 1
  store ptr %incdec.ptr, ptr %__begin2, align 8
  br label %for.cond

lpad:                                             ; preds = %entry
  %13 = landingpad { ptr, i32 }
          catch ptr @_ZTIN6shapes10DegenerateE
  %14 = extractvalue { ptr, i32 } %13, 0
  store ptr %14, ptr %exn.slot, align 8
  %15 = extractvalue { ptr, i32 } %13, 1
  store i32 %15, ptr %ehselector.slot, align 4
  br label %catch.dispatch

lpad1:                                            ; preds = %invoke.cont
  %16 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIN6shapes10DegenerateE
  %17 = extractvalue { ptr, i32 } %16, 0
  store ptr %17, ptr %exn.slot, align 8
  %18 = extractvalue { ptr, i32 } %16, 1
  store i32 %18, ptr %ehselector.slot, align 4
  br label %ehcleanup

lpad4:                                            ; preds = %for.body
  %19 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIN6shapes10DegenerateE
  %20 = extractvalue { ptr, i32 } %19, 0
  store ptr %20, ptr %exn.slot, align 8
  %21 = extractvalue { ptr, i32 } %19, 1
  store i32 %21, ptr %ehselector.slot, align 4
  call void @_ZN6shapes7PolygonILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %square) #5
  br label %ehcleanup

for.end:                                          ; preds = %for.cond
  %22 = load double, ptr %sum, align 8
  store double %22, ptr %retval, align 8
  call void @_ZN6shapes7PolygonILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %square) #5
  call void @_ZN6shapes7PolygonILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %triangle) #5
  br label %return

ehcleanup:                                        ; preds = %lpad4, %lpad1
  call void @_ZN6shapes7PolygonILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %triangle) #5
  br label %catch.dispatch

catch.dispatch:                                   ; preds = %ehcleanup, %lpad
  %sel = load i32, ptr %ehselector.slot, align 4
  %23 = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIN6shapes10DegenerateE) #5
  %matches = icmp eq i32 %sel, %23
  br i1 %matches, label %catch, label %eh.resume

catch:                                            ; preds = %catch.dispatch
  %exn = load ptr, ptr %exn.slot, align 8
  %24 = call ptr @__cxa_begin_catch(ptr %exn) #5
  store ptr %24, ptr %0, align 8
  store double -1.000000e+00, ptr %retval, align 8
  call void @__cxa_end_catch()
  br label %return

try.cont:                                         ; No predecessors!
  call void @llvm.trap()
  unreachable

return:                                           ; preds = %catch, %for.end
  %25 = load double, ptr %retval, align 8
  ret double %25

eh.resume:                                        ; preds = %catch.dispatch
  %exn6 = load ptr, ptr %exn.slot, align 8
  %sel7 = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn6, 0
  %lpad.val8 = insertvalue { ptr, i32 } %lpad.val, i32 %sel7, 1
  resume { ptr, i32 } %lpad.val8
}

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi3EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %this, double noundef %side) unnamed_addr #0 comdat align 2 personality ptr @__gxx_personality_v0 {
entry:
  %this.addr = alloca ptr, align 8
  %side.addr = alloca double, align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  store double %side, ptr %side.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN6shapes5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #5
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTVN6shapes7PolygonILi3EEE, i32 0, i32 0, i32 2), ptr %this1, align 8
  %side2 = getelementptr inbounds nuw %"class.shapes::Polygon", ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side.addr, align 8
  store double %0, ptr %side2, align 8
  %1 = load double, ptr %side.addr, align 8
  %cmp = fcmp ole double %1, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 1) #5
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTIN6shapes10DegenerateE, ptr null) #6
          to label %unreachable unwind label %lpad

lpad:                                             ; preds = %if.then
  %2 = landingpad { ptr, i32 }
          cleanup
  %3 = extractvalue { ptr, i32 } %2, 0
  store ptr %3, ptr %exn.slot, align 8
  %4 = extractvalue { ptr, i32 } %2, 1
  store i32 %4, ptr %ehselector.slot, align 4
  call void @_ZN6shapes5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #5
  br label %eh.resume

if.end:                                           ; preds = %entry
  ret void

eh.resume:                                        ; preds = %lpad
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val3 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val3

unreachable:                                      ; preds = %if.then
  unreachable
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi4EEC2Ed(ptr noundef nonnull align 8 dereferenceable(16) %this, double noundef %side) unnamed_addr #0 comdat align 2 personality ptr @__gxx_personality_v0 {
entry:
  %this.addr = alloca ptr, align 8
  %side.addr = alloca double, align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  store double %side, ptr %side.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN6shapes5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #5
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTVN6shapes7PolygonILi4EEE, i32 0, i32 0, i32 2), ptr %this1, align 8
  %side2 = getelementptr inbounds nuw %"class.shapes::Polygon.0", ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side.addr, align 8
  store double %0, ptr %side2, align 8
  %1 = load double, ptr %side.addr, align 8
  %cmp = fcmp ole double %1, 0.000000e+00
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %exception = call ptr @__cxa_allocate_exception(i64 1) #5
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTIN6shapes10DegenerateE, ptr null) #6
          to label %unreachable unwind label %lpad

lpad:                                             ; preds = %if.then
  %2 = landingpad { ptr, i32 }
          cleanup
  %3 = extractvalue { ptr, i32 } %2, 0
  store ptr %3, ptr %exn.slot, align 8
  %4 = extractvalue { ptr, i32 } %2, 1
  store i32 %4, ptr %ehselector.slot, align 4
  call void @_ZN6shapes5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #5
  br label %eh.resume

if.end:                                           ; preds = %entry
  ret void

eh.resume:                                        ; preds = %lpad
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val3 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val3

unreachable:                                      ; preds = %if.then
  unreachable
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN6shapes5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #5
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN6shapes5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this1) #5
  ret void
}

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #2

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #3

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes5ShapeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  store ptr getelementptr inbounds inrange(-16, 24) ({ [5 x ptr] }, ptr @_ZTVN6shapes5ShapeE, i32 0, i32 0, i32 2), ptr %this1, align 8
  ret void
}

declare ptr @__cxa_allocate_exception(i64)

declare void @__cxa_throw(ptr, ptr, ptr)

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi3EED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN6shapes7PolygonILi3EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this1) #5
  call void @_ZdlPvm(ptr noundef %this1, i64 noundef 16) #7
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK6shapes7PolygonILi3EE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %side = getelementptr inbounds nuw %"class.shapes::Polygon", ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side, align 8
  %side2 = getelementptr inbounds nuw %"class.shapes::Polygon", ptr %this1, i32 0, i32 1
  %1 = load double, ptr %side2, align 8
  %mul = fmul double %0, %1
  %mul3 = fmul double %mul, 4.330000e-01
  ret double %mul3
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes5ShapeD0Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @llvm.trap() #8
  unreachable
}

declare void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #4

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN6shapes7PolygonILi4EED0Ev(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  call void @_ZN6shapes7PolygonILi4EED2Ev(ptr noundef nonnull align 8 dereferenceable(16) %this1) #5
  call void @_ZdlPvm(ptr noundef %this1, i64 noundef 16) #7
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef double @_ZNK6shapes7PolygonILi4EE4areaEv(ptr noundef nonnull align 8 dereferenceable(16) %this) unnamed_addr #1 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %side = getelementptr inbounds nuw %"class.shapes::Polygon.0", ptr %this1, i32 0, i32 1
  %0 = load double, ptr %side, align 8
  %side2 = getelementptr inbounds nuw %"class.shapes::Polygon.0", ptr %this1, i32 0, i32 1
  %1 = load double, ptr %side2, align 8
  %mul = fmul double %0, %1
  %mul3 = fmul double %mul, 1.000000e+00
  ret double %mul3
}

attributes #0 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind memory(none) }
attributes #3 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #4 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { noreturn }
attributes #7 = { builtin nounwind }
attributes #8 = { noreturn nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{}
!6 = !{i64 8}
